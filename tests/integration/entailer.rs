//! The local checker's model on its real weights, apart from any verdict.

use std::path::Path;

use candle_core::{D, DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::debertav2::{Config, DebertaV2SeqClassificationModel};
use footnote_neural::Entailer;
use tokenizers::Tokenizer;

use crate::support::*;

const SALE: &str = "The miller sold the wheel to the smith in 1957.";
const HISTORY: &str = "The tide mill at Harrowmere was built in 1793 by Josiah Penhallow, a corn merchant. Its pond \
    covers 7.5 acres and fills twice a day. A storm broke the sluice in 1881, and the repairs cost £412. ";

/// The same model in candle-transformers, with the tokenizers crate.
fn reference(folder: &Path) -> impl Fn(&str, &str) -> [f64; 2] {
    let read = |name| std::fs::read(folder.join(name)).unwrap();
    let config: Config = serde_json::from_slice(&read("config.json")).unwrap();
    let weights = VarBuilder::from_buffered_safetensors(read("model.safetensors"), DType::F32, &Device::Cpu).unwrap();
    let model = DebertaV2SeqClassificationModel::load(weights.pp("deberta"), &config, None).unwrap();
    let mut tokenizer = Tokenizer::from_bytes(read("tokenizer.json")).unwrap();
    tokenizer.get_truncation_mut().unwrap().max_length = 320;
    move |premise, sentence| {
        let tokens = tokenizer.encode((premise, sentence), true).unwrap();
        let ids = Tensor::new(tokens.get_ids(), &Device::Cpu).unwrap().unsqueeze(0).unwrap();
        let scores = model.forward(&ids, None, None).unwrap().squeeze(0).unwrap();
        let probabilities = candle_nn::ops::softmax(&scores, D::Minus1).unwrap().to_vec1::<f32>().unwrap();
        [probabilities[0].into(), probabilities[2].into()]
    }
}

#[tokio::test]
#[ignore = "downloads a model of 574 MB, once"]
async fn the_forward_pass_agrees_with_that_of_candle_transformers() {
    let folder = cached_checker().await;
    let (entailer, reference) = (Entailer::load(&folder).unwrap(), reference(&folder));
    let (long, too_long) = (HISTORY.repeat(3) + SALE, HISTORY.repeat(9));
    for (premise, sentence) in [
        (SALE, "The smith sold the wheel to the miller."),
        ("长江大桥于1957年10月通车，全长约１６７０米。", "這座橋長度超過兩公里。"),
        (SALE, "铁匠在1957年买下了水轮。"),
        (" The ﬁrst  café\tpaid ½ of 10⁹ €\n\n(𓀀𓀁 😀). ", "A cafe\u{301} paid… ㍿"),
        ("", "Nothing."),
        (&long, "The smith bought a wheel after the storm."),
        (&too_long, "The pond is small, and the repairs were cheap."),
    ] {
        let (ours, theirs) = (entailer.read(premise, sentence).unwrap(), reference(premise, sentence));
        // Logarithms are compared, since a probability near 0 would agree with nearly any other.
        let is_close = ours.iter().zip(theirs).all(|(ours, theirs)| (ours.ln() - theirs.ln()).abs() < 0.002);
        assert!(is_close, "{sentence}: {ours:?} against {theirs:?}");
    }
}

#[tokio::test]
#[ignore = "downloads a model of 574 MB, once"]
async fn it_reads_both_languages_and_cuts_the_premise_before_the_sentence() {
    let entailer = Entailer::load(&cached_checker().await).unwrap();
    let read = |premise: &str, sentence: &str| entailer.read(premise, sentence).unwrap();
    for (premise, sentence, expected) in [
        (SALE, "The wheel was sold in the 1950s.", [0.9986, 0.0004]),
        (SALE, "轮子在1957年被卖掉了。", [0.9961, 0.0017]),
        ("The hall seats over 500 people.", "The hall seats under 500 people.", [0.0097, 0.9743]),
        ("图书馆周一闭馆。", "圖書館週一開放。", [0.0174, 0.9738]),
    ] {
        let found = read(premise, sentence);
        let is_close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.002);
        assert!(is_close, "{sentence}: {found:?}");
    }

    // The sentence has more than half of the tokens, and its last word still counts.
    let (premise, sentence) = (HISTORY.repeat(9), HISTORY.repeat(3));
    assert_eq!(read(&premise, &sentence), read(&(premise.clone() + SALE), &sentence));
    assert_ne!(read(&premise, &(sentence.clone() + "Yes")), read(&premise, &(sentence + "No")));
    // A huge sentence leaves room for the premise's opening.
    let huge = "水磨".repeat(500_000);
    assert_ne!(read(SALE, &huge), read(HISTORY, &huge));
}

#[tokio::test]
#[ignore = "downloads a model of 574 MB, once"]
async fn a_damaged_file_is_a_problem() {
    let data = tempfile::tempdir().unwrap();
    install_checker(data.path()).await;
    let folder = data.path().join("models/checker");
    let check = |name: &str, what: &str, damage: &dyn Fn(&mut Vec<u8>)| {
        let sound = std::fs::read(folder.join(name)).unwrap();
        let mut damaged = sound.clone();
        damage(&mut damaged);
        std::fs::write(folder.join(name), damaged).unwrap();
        let outcome = Entailer::load(&folder).and_then(|entailer| entailer.read(SALE, "It was sold."));
        assert_eq!(outcome.map_err(|problem| problem.code()), Err("checker_broken"), "{name}: {what}");
        std::fs::write(folder.join(name), sound).unwrap();
    };
    for name in ["config.json", "tokenizer.json", "model.safetensors"] {
        check(name, "cut short", &|bytes| bytes.truncate(bytes.len() / 2));
    }
    check("model.safetensors", "a huge header", &|bytes| bytes[..8].fill(0xff));
    check("model.safetensors", "weights that are no numbers", &|bytes| bytes[400_000_000..401_000_000].fill(0xff));
    for (key, value) in [("num_attention_heads", 0), ("hidden_size", u64::MAX), ("position_buckets", 2)] {
        check("config.json", key, &|bytes| {
            let mut config: serde_json::Value = serde_json::from_slice(bytes).unwrap();
            config[key] = value.into();
            *bytes = config.to_string().into();
        });
    }
}
