//! Users, groups and hosts' addresses, from the C library. It is safe to ask where drover is not linked statically.

use std::io;
use std::net::{IpAddr, ToSocketAddrs};

use nix::unistd;

use crate::bindings::wit::system::{Account, Group, User};
use crate::os_error::OsResult;
use crate::os_string;

#[derive(Default)]
pub struct Accounts {}

impl Accounts {
    pub fn user(&mut self, account: &Account) -> OsResult<Option<User>> {
        let found = match account {
            Account::Name(name) => unistd::User::from_name(name),
            Account::Id(id) => unistd::User::from_uid((*id).into()),
        };
        Ok(found.map_err(io::Error::from)?.map(|user| User {
            name: user.name,
            uid: user.uid.into(),
            gid: user.gid.into(),
            gecos: os_string::from_bytes(user.gecos.as_bytes()),
            home: os_string::encode(user.dir),
            shell: os_string::encode(user.shell),
        }))
    }

    pub fn group(&mut self, account: &Account) -> OsResult<Option<Group>> {
        let found = match account {
            Account::Name(name) => unistd::Group::from_name(name),
            Account::Id(id) => unistd::Group::from_gid((*id).into()),
        };
        let found = found.map_err(io::Error::from)?;
        Ok(found.map(|group| Group { name: group.name, gid: group.gid.into(), members: group.mem }))
    }

    pub fn addresses(&self, host: &str) -> OsResult<Vec<IpAddr>> {
        Ok((host, 0).to_socket_addrs().into_iter().flatten().map(|address| address.ip()).collect())
    }

    /// Nothing is remembered.
    pub fn forget(&mut self) {}
}
