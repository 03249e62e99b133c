"""Asks each provider a question that needs a tool, and each service one query. Run it through scripts/live."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Each has its protocol, its address, and a pattern for a cheap model in its list, since names go stale within months.
PROVIDERS = {
    "openai": ("responses", "https://api.openai.com/v1", r"^gpt-[\d.]+-mini$"),
    "anthropic": ("anthropic", "https://api.anthropic.com", r"haiku|sonnet"),
    "gemini": ("chat", "https://generativelanguage.googleapis.com/v1beta/openai", r"gemini-[\d.]+-flash$"),
    "deepseek": ("chat", "https://api.deepseek.com", r"chat|flash"),
    "qwen": ("chat", "https://dashscope.aliyuncs.com/compatible-mode/v1", r"^qwen-(plus|flash)$"),
    "kimi": ("chat", "https://api.moonshot.cn/v1", r"^kimi-k"),
    "glm": ("chat", "https://open.bigmodel.cn/api/paas/v4", r"air|flash"),
    "siliconflow": ("chat", "https://api.siliconflow.cn/v1", r"^Qwen/Qwen[\d.]+-\d+B$"),
    "openrouter": ("chat", "https://openrouter.ai/api/v1", r"^google/gemini-[\d.]+-flash$"),
    "groq": ("chat", "https://api.groq.com/openai/v1", r"gpt-oss-\d+b$"),
    "mistral": ("chat", "https://api.mistral.ai/v1", r"^mistral-small-latest$"),
    "ollama": ("ollama", None, r"^(?!.*embed)"),
    "lmstudio": ("chat", None, r"^(?!.*embed)"),
    "llama-server": ("chat", None, r""),
    "vllm": ("chat", None, r""),
}
QUESTION = "What is the product of 123 and 456? Use the calculator."
WEB = ("search_web", {"query": "tide mill history"})
CHINESE_WEB = ("search_web", {"query": "水磨的历史"})
# The stop word is there because arXiv has found nothing for it.
PAPERS = ("search_papers", {"query": "mixture of experts"})
SERVICES = {
    "searxng": WEB,
    "brave": WEB,
    "metaso": CHINESE_WEB,
    "bocha": CHINESE_WEB,
    "tavily": WEB,
    "duckduckgo": WEB,
    "bing": WEB,
    "baidu": CHINESE_WEB,
    "wikipedia": WEB,
    "openalex": PAPERS,
    "arxiv": PAPERS,
    "hn": ("search_hn", {"query": "sqlite"}),
    "wolfram": ("wolfram_full", {"query": "density of iron"}),
    "open-meteo": ("get_weather", {"location": "Paris"}),
}
NEED_A_KEY = {"brave", "metaso", "bocha", "wolfram"}
DEADLINE_SECONDS = 240


class TrialError(Exception):
    pass


def variable(kind: str, name: str) -> str:
    return os.environ.get(f"FOOTNOTE_{kind}_{name.upper().replace('-', '_')}", "").strip()


def why_skipped(name: str) -> str | None:
    is_own_server = name == "searxng" or (name in PROVIDERS and PROVIDERS[name][1] is None)
    if is_own_server:
        return None if variable("LIVE_URL", name) else "no address"
    needs_key = name in PROVIDERS or name in NEED_A_KEY
    return "no key" if needs_key and not variable("KEY", name) else None


def run(program: str, settings: str, *arguments: str) -> tuple[dict, str]:
    """Returns the command's result and its timeline. It has a data folder of its own, so your history stays as it is."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        Path(home, "settings.toml").write_text(settings, encoding="utf-8")
        ran = subprocess.run(
            [program, "--json", "-v", *arguments],
            env={**os.environ, "FOOTNOTE_HOME": home},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=DEADLINE_SECONDS,
            check=False,
        )
    result = json.loads(ran.stdout)
    if result.get("error"):
        raise TrialError(f"{result['error']['code']}: {result['error']['message']}")
    return result, ran.stderr


def choose_model(name: str, url: str) -> str:
    protocol, _, wanted = PROVIDERS[name]
    key = variable("KEY", name)
    path = "models" if protocol in ("chat", "responses") else "v1/models"
    login = {"x-api-key": key} if protocol == "anthropic" else {"Authorization": f"Bearer {key}"}
    headers = {"User-Agent": "Footnote", "anthropic-version": "2023-06-01", **login}
    advice = f"name one in FOOTNOTE_LIVE_MODEL_{name.upper().replace('-', '_')}"
    try:
        with urllib.request.urlopen(urllib.request.Request(f"{url}/{path}", headers=headers), timeout=30) as reply:
            names = [model["id"] for model in json.load(reply)["data"]]
    except OSError as error:
        raise TrialError(f"its models could not be listed ({error}): check the key, or {advice}") from error
    fitting = [listed for listed in names if re.search(wanted, listed)]
    if not fitting:
        raise TrialError(f"no listed model is known to fit: {advice}")
    return max(fitting).removeprefix("models/")


def try_provider(program: str, name: str) -> str:
    protocol, usual_url, _ = PROVIDERS[name]
    url = variable("LIVE_URL", name) or usual_url or ""
    model = variable("LIVE_MODEL", name) or choose_model(name, url)
    entry = {"protocol": protocol, "dialect": name, "url": url, "name": model, "tools": "native"}
    lines = [f"models.{name}.{key} = {json.dumps(value)}" for key, value in entry.items()]
    settings = "\n".join([*lines, "search.providers = []", "check.judge = false", "check.repair = false"])
    turn, _ = run(program, settings, "ask", QUESTION, "--model", name)
    if not any(call["tool"] == "calculate" and call["ok"] for call in turn["calls"]):
        raise TrialError(f"{model} did not use the calculator")
    if "56088" not in re.sub(r"\D", "", turn["answer"]):
        raise TrialError(f"{model} answered: {turn['answer']}")
    return f"{model}, {turn['usage']['input_tokens']} + {turn['usage']['output_tokens']} tokens"


def try_service(program: str, name: str) -> str:
    tool, arguments = SERVICES[name]
    lines = [f"search.providers = {json.dumps([name] if tool.startswith('search_') else [])}"]
    if url := variable("LIVE_URL", name):
        parts = [name, f"{name}-geocoding", f"{name}-archive"] if tool == "get_weather" else [name]
        lines += [f"services.{part}.url = {json.dumps(url)}" for part in parts]
    result, timeline = run(program, "\n".join(lines), "tool", tool, json.dumps(arguments))
    if not result["sources"]:
        raise TrialError("nothing was found")
    if "Instant Answers" in timeline and name == "duckduckgo":
        raise TrialError("only its Instant Answers replied")
    return f"{len(result['sources'])} found"


def row(program: str, name: str) -> tuple[str, str, str, str]:
    if reason := why_skipped(name):
        return name, "skipped", "", reason
    began = time.monotonic()
    try:
        outcome, detail = "ok", (try_provider if name in PROVIDERS else try_service)(program, name)
    except (TrialError, subprocess.TimeoutExpired, ValueError, KeyError) as error:
        outcome, detail = "FAILED", " ".join(str(error).split())[:300]
    if key := variable("KEY", name):
        detail = detail.replace(key, "[key]")
    return name, outcome, f"{time.monotonic() - began:.1f} s", detail


def main() -> int:
    program, *names = sys.argv[1:]
    known = [*PROVIDERS, *SERVICES]
    if unknown := [name for name in names if name not in known]:
        print(f"Unknown: {', '.join(unknown)}. Choose among: {', '.join(known)}.", file=sys.stderr)
        return 2
    with ThreadPoolExecutor(6) as pool:
        rows = list(pool.map(lambda name: row(program, name), names or known))
    for name, outcome, seconds, detail in [("Name", "Result", "Time", "Detail"), *rows]:
        print(f"{name:<14}{outcome:<9}{seconds:>8}  {detail}")
    return int(any(outcome == "FAILED" for _, outcome, _, _ in rows))


if __name__ == "__main__":
    sys.exit(main())
