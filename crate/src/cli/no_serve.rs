//! `warren serve`, in a build that has no sockets.

use super::CommandResult;
use super::context::Context;

crate::phrases! {
    cannot_serve() = "This build of Warren has no server. `warren serve` needs the native command line.", "这个 Warren 版本不含服务器。`warren serve` 需要原生可执行文件。";
}

pub fn serve(_: &Context) -> CommandResult {
    Err(cannot_serve())
}
