use std::collections::BTreeMap;

use tokenizers::Tokenizer;
use tokenizers::models::TrainerWrapper;
use tokenizers::models::bpe::{BPE, BpeTrainer};
use tokenizers::pre_tokenizers::whitespace::WhitespaceSplit;

use crate::case::{Job, Size, Workload, job};
use crate::inputs;

pub const ENCODE: Workload = Workload {
    name: "tokenizers-encode",
    sizes: &[Size::Small(8), Size::Large(2000)],
    prepare: encode,
    timed: true,
};

pub const TRAIN: Workload = Workload {
    name: "tokenizers-train",
    sizes: &[Size::Small(50), Size::Large(3000)],
    prepare: train,
    timed: true,
};

const VOCABULARY: usize = 300;

/// Encodes a batch of that many sentences.
fn encode(sentences: usize) -> Job {
    let tokenizer = trained(&inputs::sentences(200, 8));
    let batch = inputs::sentences(sentences, 9);
    job(
        move || {
            let batch: Vec<&str> = batch.iter().map(String::as_str).collect();
            tokenizer.encode_batch(batch, false).unwrap()
        },
        |encodings| Vec::from_iter(encodings.iter().map(|one| one.get_ids().to_vec())),
    )
}

/// Learns a byte-pair vocabulary from that many sentences.
fn train(sentences: usize) -> Job {
    let corpus = inputs::sentences(sentences, 10);
    job(
        move || trained(&corpus),
        |tokenizer| BTreeMap::from_iter(tokenizer.get_vocab(false)),
    )
}

fn trained(corpus: &[String]) -> Tokenizer {
    // An environment variable could otherwise keep the crate off the pool.
    tokenizers::parallelism::set_parallelism(true);
    let trainer = BpeTrainer::builder()
        .vocab_size(VOCABULARY)
        .show_progress(false);
    let mut tokenizer = Tokenizer::new(BPE::default());
    tokenizer.with_pre_tokenizer(Some(WhitespaceSplit));
    tokenizer
        .train(&mut TrainerWrapper::from(trainer.build()), corpus.iter())
        .unwrap();
    tokenizer
}
