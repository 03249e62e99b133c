# shellcheck shell=bash
# The real programs that the tests run against. What is not a system package is kept in the user's cache folder.

need_test_packages() {
  if has_apt; then
    apt_install webkit2gtk-driver xvfb xauth xdotool fonts-noto-cjk gnome-keyring dbus-x11 searx chromium \
      podman runc netavark iptables catatonit bzip2 procps bubblewrap postgresql openssl python3-venv fonts-wqy-microhei \
      tesseract-ocr tesseract-ocr-chi-sim libreoffice-writer libreoffice-math libreoffice-impress xclip poppler-utils python3-pybtex bibutils
    return
  fi
  local program programs=(/usr/bin/searx-run tesseract)
  [[ $SYSTEM == linux ]] && programs+=(WebKitWebDriver Xvfb xdotool xclip dbus-daemon dbus-send gnome-keyring-daemon podman runc catatonit bwrap dpkg-query)
  for program in "${programs[@]}"; do
    has "$program" || fail "The tests need $program, which this script can install only with apt." \
      "run scripts/test on Debian 12, in a container or WSL if need be"
  done
}

# need_python_packages NAME PACKAGE...: makes the virtual environment $CACHE/NAME.
need_python_packages() {
  local venv=$CACHE/$1
  shift
  is_stamped "$venv/.footnote-packages" "$*" && "$venv/bin/python" -c '' 2>/dev/null && return
  if ! python3 -c 'import ensurepip' 2>/dev/null; then
    has_apt || fail "Python 3 with venv is missing." "install Python 3.9 or later"
    apt_install python3-venv
  fi
  say "Installing with pip, into $venv: $*"
  python3 -m venv --clear "$venv"
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@" </dev/null >&2
  echo "$*" >"$venv/.footnote-packages"
}

# Exports FOOTNOTE_TEST_LLAMA_SERVER. Its folder stays off the PATH, where conda's other programs would hide the system's.
need_llama_server() {
  local prefix=$CACHE/llama.cpp
  if has llama-server; then
    FOOTNOTE_TEST_LLAMA_SERVER=$(command -v llama-server)
  else
    FOOTNOTE_TEST_LLAMA_SERVER=$prefix/bin/llama-server
    if [[ ! -f $prefix/.footnote-installed ]]; then
      has micromamba || fail "The tests need llama-server, or micromamba to install it with." \
        "put either on the PATH (with Homebrew: brew install llama.cpp)"
      say "Installing llama.cpp from conda-forge (about 200 MB), into $prefix."
      rm -rf "$prefix"
      micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge llama.cpp </dev/null >&2
      touch "$prefix/.footnote-installed"
    fi
  fi
  export FOOTNOTE_TEST_LLAMA_SERVER
}

# Exports FOOTNOTE_TEST_MODEL.
need_tiny_model() {
  export FOOTNOTE_TEST_MODEL=$CACHE/tiny-model.gguf
  [[ -f $FOOTNOTE_TEST_MODEL ]] && return
  need_python_packages tiny-model-venv gguf safetensors numpy ml_dtypes huggingface_hub
  say "Downloading SmolLM2-135M-Instruct (270 MB) from huggingface.co, to make $FOOTNOTE_TEST_MODEL."
  "$CACHE/tiny-model-venv/bin/python" "$ROOT/scripts/tiny-model.py" "$FOOTNOTE_TEST_MODEL.part" </dev/null >&2
  mv "$FOOTNOTE_TEST_MODEL.part" "$FOOTNOTE_TEST_MODEL"
}

# files_of PACKAGE...: the paths that these installed Debian packages and their dependencies need to run.
files_of() {
  apt-cache depends --recurse --installed --important "$@" | grep '^[a-z0-9]' |
    xargs dpkg-query -W -f '${db:Status-Status} ${binary:Package}\n' 2>/dev/null | sed -n 's/^installed //p' |
    xargs dpkg-query -L | grep -E '^/(usr|etc|s?bin|lib(64)?)(/|$)' | grep -vE '^/usr/share/(man|locale)/' |
    sed -E 's#^/(s?bin|lib(64)?)/#/usr/\1/#'
}

# Exports FOOTNOTE_TEST_IMAGES, a Podman store that each test's own Podman reads. It has a stand-in for SearXNG's image,
# made of this computer's own searx, so that no test needs a registry.
need_searxng_image() {
  [[ $SYSTEM == linux ]] || return 0
  export FOOTNOTE_TEST_IMAGES=$CACHE/images
  local entry=src-tauri/crates/setup/tests/searxng_image.py stamp scratch
  stamp=$(fingerprint "$entry" scripts/lib/test-parts.sh)
  is_stamped "$FOOTNOTE_TEST_IMAGES/.footnote-made" "$stamp" && return
  say "Making a container image of Debian's searx, in $FOOTNOTE_TEST_IMAGES."
  if ((EUID == 0)); then rm -rf "$FOOTNOTE_TEST_IMAGES"; else podman unshare rm -rf "$FOOTNOTE_TEST_IMAGES"; fi
  scratch=$(mktemp -d)
  mkdir -p "$scratch"/root/{etc/searxng,var/cache/searxng,tmp}
  cp "$ROOT/$entry" "$scratch/root/entry.py"
  {
    # dpkg-query fails over a dependency's alternatives that it has never heard of.
    files_of searx coreutils || true
    # Without its compiled modules, Python takes several times as long to start.
    find /usr/lib/python3* -name '*.pyc' -o -name __pycache__
  } | LC_ALL=C sort -u >"$scratch/files"
  tar -c --owner 0 --group 0 --ignore-failed-read --no-recursion -T "$scratch/files" \
    -C "$scratch/root" entry.py etc/searxng var var/cache var/cache/searxng tmp 2>/dev/null |
    import_image "$scratch" localhost/footnote-test-searxng:latest --change 'CMD ["/usr/bin/python3", "/entry.py"]' \
      --change 'VOLUME /etc/searxng' --change 'VOLUME /var/cache/searxng'
  rm -rf "$scratch"
  echo "$stamp" >"$FOOTNOTE_TEST_IMAGES/.footnote-made"
}

# Adds a stand-in for the image that `footnote setup python` builds to the store of need_searxng_image: this computer's
# own Python, with the same libraries and font.
need_python_image() {
  [[ $SYSTEM == linux ]] || return 0
  local stamp scratch libraries
  stamp=$(fingerprint scripts/lib/test-parts.sh)
  is_stamped "$FOOTNOTE_TEST_IMAGES/.footnote-python-made" "$stamp" && return
  PATH=/usr/bin:$PATH need_python_packages sandbox-venv numpy pandas matplotlib scipy sympy openpyxl pillow python-docx
  say "Making a container image of Python, in $FOOTNOTE_TEST_IMAGES."
  scratch=$(mktemp -d)
  libraries=$(cd "$CACHE/sandbox-venv" && echo lib/python3*)
  mkdir -p "$scratch"/root/{tmp,"usr/local/$libraries"}
  cp -a "$CACHE/sandbox-venv/$libraries/site-packages" "$scratch/root/usr/local/$libraries/dist-packages"
  {
    files_of python3 libstdc++6 dash coreutils fonts-wqy-microhei || true
    find "/usr/$libraries" -name '*.pyc' -o -name __pycache__
    printf '%s\n' /usr/bin/sh
  } | grep -v EXTERNALLY-MANAGED | LC_ALL=C sort -u >"$scratch/files"
  tar -c --owner 0 --group 0 --ignore-failed-read --no-recursion -T "$scratch/files" \
    --recursion -C "$scratch/root" usr/local tmp 2>/dev/null |
    import_image "$scratch" localhost/footnote-test-python:latest
  rm -rf "$scratch"
  echo "$stamp" >"$FOOTNOTE_TEST_IMAGES/.footnote-python-made"
}

# import_image SCRATCH NAME [OPTION...]: makes an image in the tests' store from the archive on standard input.
import_image() {
  # Podman's database holds no image, and would refuse any scratch folder but the first.
  rm -rf "$FOOTNOTE_TEST_IMAGES/libpod"
  podman --root "$FOOTNOTE_TEST_IMAGES" --runroot "$1/run" --tmpdir "$1/tmp" --runtime runc \
    --storage-driver overlay --storage-opt overlay.skip_mount_home=true --events-backend none --log-level error \
    import --quiet "${@:3}" - "$2" >/dev/null
}
