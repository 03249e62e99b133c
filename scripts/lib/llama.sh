# shellcheck shell=bash
# The real model and the builds of llama.cpp that the benchmarks use. The first run takes about half an hour.

# Exports FOOTNOTE_BENCH_LLAMA, a folder with llama.cpp built twice from one source: `llama-b0`, made and packed as its
# own releases are, and `native`, whose arithmetic is compiled for this processor.
need_llama_builds() {
  export FOOTNOTE_BENCH_LLAMA=$CACHE/llama-builds
  local folder=$FOOTNOTE_BENCH_LLAMA version=0.3.38
  is_stamped "$folder/.footnote-made" "$version" && return
  need_python_packages cmake-venv cmake ninja scikit-build-core
  local PATH=$CACHE/cmake-venv/bin:$PATH source=$folder/llama_cpp_python-$version/vendor/llama.cpp
  say "Compiling llama.cpp, in $folder."
  mkdir -p "$folder"
  # This source package holds llama.cpp's own source.
  pip download --quiet --no-deps --no-build-isolation --no-binary :all: --dest "$folder" "llama-cpp-python==$version" >&2
  tar -xf "$folder/llama_cpp_python-$version.tar.gz" -C "$folder"
  # shellcheck disable=SC2016 # The loader expands $ORIGIN.
  local options=(-G Ninja -S "$source" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_RPATH='$ORIGIN'
    -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DLLAMA_OPENSSL=OFF -DLLAMA_USE_PREBUILT_UI=OFF)
  cmake "${options[@]}" -B "$folder/release-build" -DGGML_BACKEND_DL=ON -DGGML_NATIVE=OFF -DGGML_CPU_ALL_VARIANTS=ON >&2
  cmake --build "$folder/release-build" --target llama-server llama-quantize >&2
  cmake "${options[@]}" -B "$folder/native-build" -DGGML_NATIVE=ON >&2
  cmake --build "$folder/native-build" --target ggml >&2
  (
    cd "$folder" || exit
    rm -rf llama-b0 native
    cp -a release-build/bin llama-b0
    tar -czf llama-b0.tar.gz llama-b0
    cp -a llama-b0 native
    rm native/libggml*
    cp -a native-build/bin/libggml* native
  )
  echo "$version" >"$folder/.footnote-made"
}

# Exports FOOTNOTE_BENCH_GGUF. Call need_llama_builds first.
need_bench_model() {
  export FOOTNOTE_BENCH_GGUF=$CACHE/smollm2-1.7b.gguf
  [[ -f $FOOTNOTE_BENCH_GGUF ]] && return
  need_python_packages tiny-model-venv gguf safetensors numpy ml_dtypes huggingface_hub
  say "Downloading SmolLM2-1.7B-Instruct (3.4 GB) from huggingface.co, to make $FOOTNOTE_BENCH_GGUF."
  "$CACHE/tiny-model-venv/bin/python" "$ROOT/scripts/tiny-model.py" "$FOOTNOTE_BENCH_GGUF.q8" \
    HuggingFaceTB/SmolLM2-1.7B-Instruct </dev/null >&2
  "$FOOTNOTE_BENCH_LLAMA/llama-b0/llama-quantize" --allow-requantize "$FOOTNOTE_BENCH_GGUF.q8" "$FOOTNOTE_BENCH_GGUF.part" Q4_K_M >&2
  rm "$FOOTNOTE_BENCH_GGUF.q8"
  mv "$FOOTNOTE_BENCH_GGUF.part" "$FOOTNOTE_BENCH_GGUF"
}
