use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use drover_grants::{Layer, Limit, Lists, Rights};

use super::proxy::exempts;
use super::*;
use crate::bindings::wit::http::Host as _;
use crate::bindings::wit::types::ErrorKind;
use crate::host::Environment;
use crate::host::testing::{fatal, host, reported};
use crate::world::World;

fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

/// Gives each reply to a request on one connection. The thread returns the requests' first lines.
fn serve(replies: Vec<String>) -> (String, JoinHandle<Vec<String>>) {
    let (listener, address) = listen();
    let server = thread::spawn(move || {
        let connection = listener.accept().unwrap().0;
        let mut lines = BufReader::new(&connection).lines().map_while(Result::ok);
        let answer = |reply: &String| {
            let head = Vec::from_iter(lines.by_ref().take_while(|line| !line.is_empty()));
            (&connection).write_all(reply.as_bytes()).ok();
            head[0].clone()
        };
        replies.iter().map(answer).collect()
    });
    (address, server)
}

fn get(url: &str) -> http::Request {
    let (method, url) = ("GET".into(), url.into());
    http::Request { method, url, headers: Vec::new(), body: Vec::new(), timeout_milliseconds: 60_000 }
}

/// A module that may reach one endpoint, with the task's environment.
fn granted(endpoint: &str, environment: &[(&str, &str)]) -> Host {
    let mut lists = Lists::default();
    lists.add(Capability::Net, [endpoint]);
    let mut rights = Rights {
        layers: vec![Layer { lists, wary: true, remedy: Default::default() }],
        ..Rights::unbounded()
    };
    rights.limits.set(Limit::OutputMib, 1);
    let mut host = host(World::Module);
    host.gate.rights = Arc::new(rights);
    let unset = ["http_proxy", "HTTP_PROXY", "no_proxy", "NO_PROXY"].map(|name| (name, ""));
    let overlay = unset.iter().chain(environment).map(|(name, value)| (name.to_string(), value.to_string()));
    host.environment = Environment::new(overlay.collect());
    host
}

#[test]
fn a_redirect_is_a_response_and_is_not_followed() {
    let (address, server) =
        serve(vec!["HTTP/1.1 302 Found\r\nLocation: /next\r\nContent-Length: 2\r\n\r\nhi".into()]);
    let response = granted(&address, &[]).send(get(&format!("http://{address}/a?b"))).unwrap();
    assert_eq!((response.status, &response.body[..]), (302, &b"hi"[..]));
    assert_eq!(response.headers[0], ("location".into(), "/next".into()));
    assert_eq!(server.join().unwrap(), ["GET /a?b HTTP/1.1"]);
}

#[test]
fn the_grant_is_for_the_server_that_the_url_really_names() {
    let ((_allowed, address), (_other, other)) = (listen(), listen());
    for url in [
        format!("http://{other}/"),
        format!("http://{address}@{other}/"),
        format!("http://{other}#{address}"),
    ] {
        assert!(fatal(granted(&address, &[]).send(get(&url))).ends_with(&format!("\"{other}\"")), "{url}");
    }
}

#[test]
fn a_malformed_request_is_not_sent() {
    let (_listener, address) = listen();
    let url = format!("http://{address}/");
    let with_header =
        |name: &str, value: &str| http::Request { headers: vec![(name.into(), value.into())], ..get(&url) };
    let requests = [
        get(&format!("ftp://{address}/")),
        get("http://127.0.0.1:99999/"),
        get(&format!("{url} HTTP/1.1\r\nX: y")),
        http::Request { method: "GET /".into(), ..get(&url) },
        with_header("HOST", "other"),
        with_header("x", "a\r\nHost: other"),
    ];
    for request in requests {
        assert_eq!(
            reported(granted(&address, &[]).send(request.clone())).kind,
            ErrorKind::InvalidInput,
            "{request:?}"
        );
    }
}

#[test]
fn silence_and_floods_end() {
    let (_silent, address) = listen();
    let request = http::Request { timeout_milliseconds: 20, ..get(&format!("http://{address}/")) };
    assert_eq!(reported(granted(&address, &[]).send(request)).kind, ErrorKind::TimedOut);

    let (address, _) = serve(vec![format!("HTTP/1.1 200 OK\r\n\r\n{}", "x".repeat(2 << 20))]);
    let flooded = granted(&address, &[]).send(get(&format!("http://{address}/")));
    assert_eq!(fatal(flooded), "a response is over the limit of 1 MiB");
}

#[test]
fn a_proxy_that_the_task_names_must_be_granted_too() {
    let empty = "HTTP/1.1 204 No Content\r\n\r\n";
    let (address, server) = serve(vec![empty.into()]);
    let (proxy, proxying) = serve(vec![empty.into()]);
    let (request, setting) =
        (get(&format!("http://{address}/")), ("http_proxy", &*format!("http://{proxy}")));
    assert!(fatal(granted(&address, &[setting]).send(request.clone())).contains(&proxy));

    assert_eq!(granted("127.0.0.1:*", &[setting]).send(request.clone()).unwrap().status, 204);
    assert_eq!(proxying.join().unwrap(), [format!("GET http://{address}/ HTTP/1.1")]);

    let exempt = [setting, ("NO_PROXY", "example.test, 127.0.0.1")];
    assert_eq!(granted(&address, &exempt).send(request).unwrap().status, 204);
    assert_eq!(server.join().unwrap(), ["GET / HTTP/1.1"]);
}

#[test]
fn a_unix_socket_needs_the_right_to_run_anything() {
    let socket = Some("/nowhere/service.sock".into());
    let channel = http::Channel { trust: http::Trust::System, identity: None, use_proxy: false, socket };
    let refusal = fatal(granted("*:*", &[]).open(get("http://localhost/"), channel, None));
    assert!(refusal.ends_with("\"*\""), "{refusal}");
}

#[test]
fn a_socks_proxy_is_refused() {
    let (_listener, address) = listen();
    let setting = ("http_proxy", &*format!("socks5://{address}"));
    let refusal = reported(granted(&address, &[setting]).send(get(&format!("http://{address}/"))));
    assert_eq!(refusal.kind, ErrorKind::InvalidInput);
}

#[test]
fn no_proxy_covers_subdomains_and_ports() {
    for entry in ["*", "api.corp.test", " CORP.test", ".corp.test", "*.corp.test", "corp.test:81"] {
        assert!(exempts(entry, "api.corp.test", 81), "{entry}");
    }
    for entry in ["", ".", "orp.test", "corp", "corp.test:80", "x.api.corp.test"] {
        assert!(!exempts(entry, "api.corp.test", 81), "{entry}");
    }
    assert!(exempts("::1", "[::1]", 81));
}
