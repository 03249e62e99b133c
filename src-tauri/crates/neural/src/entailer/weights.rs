//! Reads tensors from a safetensors file one at a time, so that the whole file is never in memory.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use candle_core::{DType, Device, Tensor};
use serde::Deserialize;

use crate::Fault;

/// The real header has 25 kB.
const MOST_HEADER_BYTES: u64 = 1 << 20;
const BYTES_PER_NUMBER: usize = 2;

pub struct Weights {
    file: Mutex<File>,
    entries: HashMap<String, Entry>,
    /// Where the header ends. The entries' offsets count from here.
    data_start: u64,
}

/// The header's entry for metadata has none of these fields.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: [u64; 2],
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let header_bytes = u64::from_le_bytes(length);
        if header_bytes > MOST_HEADER_BYTES {
            return Err("the weights have no header".into());
        }
        let mut header = vec![0; header_bytes as usize];
        file.read_exact(&mut header)?;
        let entries: HashMap<String, Entry> = serde_json::from_slice(&header)?;
        let data_start = file.stream_position()?;
        let data_bytes = file.metadata()?.len().saturating_sub(data_start);
        if entries.values().any(|entry| entry.data_offsets[1] > data_bytes) {
            return Err("the weights are cut short".into());
        }
        Ok(Self { file: Mutex::new(file), entries, data_start })
    }

    pub fn matrix(&self, name: &str, rows: usize, columns: usize) -> Result<Tensor, Fault> {
        let start = self.start_of(name, &[rows, columns])?;
        Ok(self.numbers(start, rows * columns)?.reshape((rows, columns))?)
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>, Fault> {
        Ok(self.numbers(self.start_of(name, &[length])?, length)?.to_vec1()?)
    }

    /// Reads only the `wanted` rows of a matrix.
    pub fn rows(&self, name: &str, [rows, columns]: [usize; 2], wanted: &[u32]) -> Result<Tensor, Fault> {
        let start = self.start_of(name, &[rows, columns])?;
        let read_row = |&row: &u32| {
            if row as usize >= rows {
                return Err(format!("{name} has no row {row}").into());
            }
            self.numbers(start + u64::from(row) * (columns * BYTES_PER_NUMBER) as u64, columns)
        };
        let found = wanted.iter().map(read_row).collect::<Result<Vec<_>, Fault>>()?;
        Ok(Tensor::stack(&found, 0)?)
    }

    /// Makes sure that the tensor has this shape and lies inside the file, so that sizes from a damaged file never
    /// decide how much memory is taken.
    fn start_of(&self, name: &str, shape: &[usize]) -> Result<u64, Fault> {
        let entry = self.entries.get(name).ok_or_else(|| format!("the weights lack {name}"))?;
        let [start, end] = entry.data_offsets;
        let bytes = shape.iter().try_fold(BYTES_PER_NUMBER as u64, |bytes, &side| bytes.checked_mul(side as u64));
        let has_its_size = bytes.is_some_and(|bytes| bytes > 0 && end.checked_sub(start) == Some(bytes));
        if entry.dtype != "F16" || entry.shape != shape || !has_its_size {
            return Err(format!("{name} has the wrong type or shape").into());
        }
        Ok(self.data_start + start)
    }

    fn numbers(&self, start: u64, count: usize) -> Result<Tensor, Fault> {
        let mut bytes = vec![0; count * BYTES_PER_NUMBER];
        {
            let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut bytes)?;
        }
        Ok(Tensor::from_raw_buffer(&bytes, DType::F16, &[count], &Device::Cpu)?.to_dtype(DType::F32)?)
    }
}
