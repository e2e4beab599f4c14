mod arguments;
mod catalog;
mod component;
mod manifests;
