//! Each RabbitMQ term has one Chinese translation, in phrases, help and lessons alike.

use std::path::{Path, PathBuf};

/// A term, its translation, and the others that are in use elsewhere and must not be used here.
const TERMS: &[(&str, &str, &[&str])] = &[
    ("alternate exchange", "备用交换机", &["备份交换机"]),
    ("auto-delete", "自动删除", &[]),
    ("binding", "绑定", &[]),
    ("binding key", "绑定键", &[]),
    ("channel", "信道", &["通道"]),
    ("classic queue", "经典队列", &[]),
    ("dead-letter", "死信", &[]),
    ("delivery limit", "投递次数上限", &["投递上限"]),
    ("direct exchange", "direct", &["直连", "Direct"]),
    ("durable", "持久化", &["持久队列", "持久的"]),
    ("exchange", "交换机", &["交换器"]),
    ("exclusive", "独占", &["排他"]),
    ("fanout", "fanout", &["扇出", "扇形", "Fanout"]),
    ("federation", "联邦", &["联合"]),
    ("headers exchange", "headers", &["头交换机", "Headers"]),
    ("nack", "nack", &["否定确认"]),
    ("pattern", "匹配模式", &[]),
    ("policy", "策略", &[]),
    ("prefetch", "预取", &[]),
    ("producer", "生产者", &["发布者"]),
    ("quorum", "仲裁", &["法定"]),
    ("redeliver", "重新投递", &["重投"]),
    ("requeue", "重新入队", &["放回队列", "重回队列"]),
    ("routing key", "路由键", &["路由密钥"]),
    ("shovel", "Shovel", &["铲"]),
    ("single active consumer", "单一活跃消费者", &["唯一的活跃"]),
    ("topic exchange", "topic", &["主题交换机", "Topic"]),
    ("unacked", "未确认", &[]),
    ("unroutable", "无法路由", &["不可路由"]),
    ("upstream", "上游", &[]),
    ("virtual host", "虚拟主机", &["虚拟机"]),
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn is_chinese(text: &str) -> bool {
    text.contains(|letter| ('一'..='鿿').contains(&letter))
}

/// Each quoted Chinese text, with the quoted English that comes just before it.
fn translations(source: &str) -> Vec<(String, String)> {
    let source = source.split("#[cfg(test)]").next().unwrap().replace("\\\"", "");
    let quoted: Vec<&str> = source.lines().flat_map(|line| line.split('"').skip(1).step_by(2)).collect();
    let pairs = quoted.windows(2).filter(|pair| !is_chinese(pair[0]) && is_chinese(pair[1]));
    pairs.map(|pair| (pair[0].to_lowercase(), pair[1].to_owned())).collect()
}

/// Whether a word of the prose starts with `term`. Parameters, code and settings are not prose.
fn mentions(english: &str, term: &str) -> bool {
    let prose = english.split(['{', '}', '`']).step_by(2).flat_map(str::split_whitespace);
    let words: Vec<_> = prose.filter(|word| !word.contains(['=', '_'])).collect();
    format!(" {}", words.join(" ")).contains(&format!(" {term}"))
}

#[test]
fn each_term_has_one_translation() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let (mut wrong, mut checked) = (Vec::new(), 0);
    for path in ["crate/src", "web/src", "lessons"].into_iter().flat_map(|folder| files(&root.join(folder))) {
        for (english, chinese) in translations(&std::fs::read_to_string(&path).unwrap()) {
            checked += 1;
            for (term, translation, others) in TERMS {
                let is_missing = mentions(&english, term) && !chinese.contains(translation);
                if is_missing || others.iter().any(|other| chinese.contains(other)) {
                    wrong.push(format!("{}: {term} is {translation}: {english} / {chinese}", path.display()));
                }
            }
        }
    }
    assert!(checked > 1_500, "only {checked} translations were found");
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
