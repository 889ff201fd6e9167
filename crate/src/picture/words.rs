crate::phrases! {
    vhost(name) = "vhost {name}", "虚拟主机 {name}";
    shared_prefix(prefix) = "… stands for “{prefix}”", "… 代表“{prefix}”";
    about(node) = "{node}:", "{node}：";
}
