use drover_transport::Secret;

use crate::target::{Target, agent, failure, unreachable};

#[tokio::test]
async fn ssh_gets_the_options_that_ansible_gives_it() {
    let mut target = Target::new("run sh");
    target.ssh.port = Some(2222);
    target.ssh.user = Some(r"EXAMPLE\first last".into());
    target.ssh.private_key_file = Some("/keys/a key".into());
    target.ssh.host_key_checking = false;
    target.ssh.arguments.push("-tt".into());
    target.fetch(agent()).await.unwrap();
    let expected = "-p 2222 -l EXAMPLE\\first last -i /keys/a key -o StrictHostKeyChecking=no -F TARGET -tt \
        -o KbdInteractiveAuthentication=no \
        -o PreferredAuthentications=gssapi-with-mic,gssapi-keyex,hostbased,publickey \
        -o PasswordAuthentication=no -o NumberOfPasswordPrompts=1 -o ConnectTimeout=10 -T -- host";
    assert_eq!(target.commands(), [expected]);
}

#[tokio::test]
async fn names_that_are_options_or_code_never_reach_ssh() {
    for name in ["", "-oProxyCommand=true", "a;b", "$(a)", "`a`", "a -b", "a\nb", "a'b", "$HOME"] {
        let mut target = Target::new("run sh");
        target.ssh.user = Some(name.into());
        assert_eq!(
            failure(target.fetch(agent()).await),
            format!("{name:?} is not a valid user name for ssh")
        );
        target.ssh.address = name.into();
        assert_eq!(failure(target.fetch(agent()).await), format!("{name:?} is not a valid address for ssh"));
        assert!(target.commands().is_empty());
    }
}

#[tokio::test]
async fn the_password_answers_password_prompts_alone() {
    let mut target = Target::new(
        r#"{ "$SSH_ASKPASS" "u@host's password: "; "$SSH_ASKPASS" "Continue (yes/no)?" || echo declined; } >&2; exit 255"#,
    );
    target.ssh.password = Some(Secret::from("-n p\\n'$x".to_owned()));
    let message = unreachable(target.fetch(agent()).await);
    assert_eq!(message, "Failed to connect to the host via ssh: -n p\\n'$x\ndeclined");
    assert_eq!(target.commands(), ["-F TARGET -o NumberOfPasswordPrompts=1 -o ConnectTimeout=10 -T -- host"]);
}

#[tokio::test]
async fn a_failed_login_is_retried_unless_the_password_was_wrong() {
    let mut target = Target::new("echo 'Permission denied' >&2; exit 255");
    target.ssh.retries = 1;
    unreachable(target.fetch(agent()).await);
    assert_eq!(target.commands().len(), 2);
    target.ssh.password = Some(Secret::from("wrong".to_owned()));
    unreachable(target.fetch(agent()).await);
    assert_eq!(target.commands().len(), 3);
}

#[tokio::test]
async fn a_missing_ssh_is_named() {
    let mut target = Target::new("");
    target.ssh.executable = "/no/ssh".into();
    assert!(failure(target.fetch(agent()).await).starts_with("could not run '/no/ssh': No such file"));
}
