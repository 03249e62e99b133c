# shellcheck shell=bash
# The release build and its forms. Their configuration is in src-tauri/bundle, which `cargo build` never reads:
# tauri-build fails when a file to be bundled is missing.

DIST=$ROOT/dist
# The files in src-tauri/bundle name this folder too.
STAGE=$DIST/.stage
EXE=
[[ $SYSTEM != windows ]] || EXE=.exe

size_of() { wc -c <"$1" | tr -d ' '; }

# show_size FILE
show_size() { say "$(size_of "$1" | awk '{ printf "%6.1f MB", $1 / 1e6 }')  ${1#"$ROOT"/}"; }

# build_release CARGO_OPTION...: sets RELEASE, VERSION and TRIPLE.
build_release() {
  case $SYSTEM in
    # As in common.json: the UI needs Safari 16's WebKit.
    macos) export MACOSX_DEPLOYMENT_TARGET=13.0 ;;
    # Otherwise the command needs Microsoft's C++ runtime, which a new Windows does not have.
    windows) export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static" ;;
  esac
  say "Building the release. The first build is long."
  cargo build --release --locked "$@"
  RELEASE=$CARGO_TARGET_DIR/release
  VERSION=$(cargo pkgid --locked -p footnote)
  VERSION=${VERSION##*[#@]}
  TRIPLE=$(rustc -vV | sed -n 's/^host: //p')
}

stage_command() {
  local command=$RELEASE/footnote$EXE
  rm -rf "$STAGE"
  mkdir -p "$STAGE/completions"
  # Tauri looks for a second program under this name, and installs it without the triple.
  install -m 755 "$command" "$STAGE/footnote-$TRIPLE$EXE"
  "$command" completions bash >"$STAGE/completions/footnote.bash"
  "$command" completions zsh >"$STAGE/completions/_footnote"
  "$command" completions fish >"$STAGE/completions/footnote.fish"
  "$command" completions powershell >"$STAGE/completions/_footnote.ps1"
  "$command" completions elvish >"$STAGE/completions/footnote.elv"
  show_size "$command"
}

# bundle FORM CONFIG...: leaves the form in $RELEASE/bundle/FORM, with nothing of an earlier version.
bundle() {
  local form=$1 config options=()
  shift
  for config in common "$@"; do options+=(--config "bundle/$config.json"); done
  rm -rf "$RELEASE/bundle/$form"
  (
    cd "$ROOT/src-tauri" || exit
    # Tauri rewrites its own lines of the manifest, which would leave the checkout changed.
    cp -p Cargo.toml "$STAGE/manifest"
    trap 'cp -p "$STAGE/manifest" Cargo.toml' EXIT
    # Patching serves only Tauri's updater, and would rewrite cargo's own output.
    node ../ui/node_modules/@tauri-apps/cli/tauri.js bundle --ci --no-binary-patching --bundles "$form" "${options[@]}" </dev/null >&2
  )
}

# deliver FILE
deliver() {
  mv -f "$1" "$DIST/"
  show_size "$DIST/${1##*/}"
}

need_appimage_tools() { if has_apt; then apt_install file xdg-utils; fi; }

# An AppImage starts one program, so the command is left out.
make_appimage() {
  # Tauri's tools are AppImages themselves, and a container has no FUSE to mount them with.
  APPIMAGE_EXTRACT_AND_RUN=1 bundle appimage licences
  deliver "$RELEASE"/bundle/appimage/*.AppImage
}

# The window keeps the name footnote-desktop on macOS and Windows, where Footnote and footnote would be one file.
make_dmg() {
  bundle dmg command licences
  deliver "$RELEASE"/bundle/dmg/*.dmg
}

make_nsis() {
  bundle nsis command licences
  deliver "$RELEASE"/bundle/nsis/*-setup.exe
}

make_archive() {
  local name=footnote-cli-$VERSION-$TRIPLE suffix=tar.gz
  local folder=$STAGE/$name
  mkdir -p "$folder"
  install -m 755 "$RELEASE/footnote$EXE" "$folder/"
  install -m 644 "$ROOT/LICENSE-APACHE" "$ROOT/LICENSE-MIT" "$STAGE/THIRD-PARTY.txt" "$folder/"
  cp -R "$STAGE/completions" "$folder/"
  case $SYSTEM in
    linux) tar -czf "$folder.$suffix" --owner 0 --group 0 -C "$STAGE" "$name" ;;
    windows)
      suffix=zip
      # Git's tar cannot write a zip, and Windows' own can.
      (cd "$STAGE" && "$(cygpath -S)/tar.exe" -a -cf "$name.$suffix" "$name")
      ;;
    *) COPYFILE_DISABLE=1 tar -czf "$folder.$suffix" --uid 0 --gid 0 -C "$STAGE" "$name" ;;
  esac
  deliver "$folder.$suffix"
}
