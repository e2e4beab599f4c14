ignore: [elapsed, src]
inspect: cd /case/out && for file in *; do stat -c '%n %a' "$file"; cat "$file"; done
mask: ['\.[0-9]+\.[-0-9]+@[0-9:]+~']
steps:
  - name: get_url fetches what is missing
    task: {get_url: {url: "http://localhost:8080/tool.txt", dest: /case/out/tool, mode: "0640"}}
  - name: a checksum from a list spares the download
    task: {get_url: {url: "http://localhost:8080/tool.txt", dest: /case/out/tool, mode: "0600", checksum: "sha256:http://localhost:8080/SUMS"}}
  - name: force replaces a file that differs
    prepare: echo two >/case/www/tool.txt; touch -d 2020-01-01 /case/www/tool.txt
    task: {get_url: {url: "http://localhost:8080/tool.txt", dest: /case/out/tool, force: true, backup: true}}
  - name: a wrong checksum leaves the old file
    task: {get_url: {url: "http://localhost:8080/packed", dest: /case/out/tool, checksum: "md5:00112233445566778899aabbccddeeff"}}
    fails: []
  - name: a body that is cut short leaves the old file
    task: {get_url: {url: "http://localhost:8080/short", dest: /case/out/tool, force: true}}
    fails: []
  - name: the server names a file in a folder, and no other folder
    prepare: rm /case/out/*
    task: {get_url: {url: "http://localhost:8080/named", dest: /case/out}}
  - name: a plain name wins over an encoded one
    prepare: rm /case/out/*
    task: {get_url: {url: "http://localhost:8080/twice", dest: /case/out}}
  - name: gzip is undone
    task: {get_url: {url: "http://localhost:8080/packed", dest: /case/out/packed}}
  - name: a file URL
    task: {get_url: {url: "file:///case/www/tool.txt", dest: /case/out/local}}
  - name: a missing page
    task: {get_url: {url: "http://localhost:8080/gone", dest: /case/out/none}}
    fails: [msg, response, status_code]
  - name: uri posts JSON
    task: {uri: {url: "http://localhost:8080/echo", method: POST, body_format: json, body: {b: [1, true], a: null}, headers: {X-Note: hi, Host: site}}}
  - name: a form
    task: {uri: {url: "http://localhost:8080/echo", method: PUT, body_format: form-urlencoded, body: [[a b, "é&"], [c, [1, 2]]]}}
    show: result.json | default
  - name: a controller's file
    task: {uri: {url: "http://localhost:8080/echo", method: POST, src: www/tool.txt}}
    show: result.json | default
  - name: a redirect with a cookie
    task: {uri: {url: "http://localhost:8080/redirect/302", headers: {X-Note: hi}, unredirected_headers: [x-note], return_content: true}}
  - name: a POST is not redirected unasked
    task: {uri: {url: "http://localhost:8080/redirect/307", method: POST, body: x, status_code: 307}}
    ignore: [body]
  - name: 307 keeps the body
    task: {uri: {url: "http://localhost:8080/redirect/307", method: POST, body: x, follow_redirects: all}}
    show: result.json | default
  - name: Basic authentication
    task: {uri: {url: "http://localhost:8080/basic", user: ada, password: sesame, return_content: true}}
  - name: Digest authentication
    task: {uri: {url: "http://localhost:8080/digest", user: ada, password: sesame}}
  - name: an error's JSON
    task: {uri: {url: "http://localhost:8080/gone"}}
    fails: [msg, json, status, redirected, url]
  - name: nobody listens
    task: {uri: {url: "http://localhost:8081/"}}
    fails: [msg, status, redirected, url]
  - name: an unknown authority
    task: {uri: {url: "https://localhost:8443/echo"}}
    fails: [status]
  - name: no validation
    task: {uri: {url: "https://localhost:8443/tool.txt", validate_certs: false, dest: /case/out/saved, mode: "0600"}}
  - name: a client's certificate
    task: {uri: {url: "https://localhost:8444/echo", ca_path: /case/authority.pem, client_cert: /case/leaf.pem, client_key: /case/leaf.key}}
    show: result.json | default
  - name: a certificate that is its own authority
    task: {uri: {url: "https://localhost:8445/tool.txt", ca_path: /case/own.pem}}
    show: result.status | default
  - name: the same under another name
    task: {uri: {url: "https://127.0.0.1:8445/tool.txt", ca_path: /case/own.pem}}
    fails: [status]
  - name: the same, where another authority is trusted
    task: {uri: {url: "https://localhost:8445/tool.txt", ca_path: /case/authority.pem}}
    fails: [status]
  - name: JSON with a letter beyond ASCII
    task: {uri: {url: "http://localhost:8080/echo", method: POST, body_format: json, body: {é: 😀}}}
    show: result.json | default
  - name: JSON with no body
    task: {uri: {url: "http://localhost:8080/echo", method: POST, body_format: json}}
    show: result.json | default
  - name: the body of a failure that is expected
    task: {uri: {url: "http://localhost:8080/gone", status_code: 410, return_content: true}}
    show: "[result.body | default, result.content | default, result.json | default]"
  - name: the same, without asking for it
    task: {uri: {url: "http://localhost:8080/gone", status_code: 410}}
    show: "[result.body | default, result.content | default, result.json | default]"
  - name: a failure that is not expected
    task: {uri: {url: "http://localhost:8080/gone"}}
    fails: [body, content, json]
  - name: a proxy
    task: {uri: {url: "http://localhost:8081/echo"}, environment: {http_proxy: "http://localhost:8080"}}
    show: result.json | default
  - name: a Unix socket
    task: {uri: {url: "http://localhost/echo", unix_socket: /case/web.sock}}
    show: result.json.line | default
  - name: creates
    task: {uri: {url: "http://localhost:8081/", creates: /case/out}}
