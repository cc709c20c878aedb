package dev.servelens.internal.read.log;

import dev.servelens.internal.vocabulary.Engines;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells from a file's head, without loading the rules, whether it is a server's log and whose. */
final class Signatures {
  /** Words that a server prints and that a benchmark client does not. */
  private static final List<String> OF_SERVERS =
      List.of(
          "vLLM API server version",
          "non-default args: {",
          "LLM engine (v",
          "Avg prompt throughput: ",
          "server_args=ServerArgs(",
          "gen throughput (token/s): ",
          "load_model: loading model",
          "prompt eval time =",
          "level=INFO source=",
          "max tokens in paged KV cache",
          "INFO text_generation_",
          "text_generation_router::server",
          "Avg thr (in/out): ");

  /** Each engine, then words that suggest it. Ollama holds llama.cpp, and others import vLLM. */
  private static final List<List<String>> HINTS =
      List.of(
          List.of(
              Engines.OLLAMA,
              "level=INFO source=",
              "level=ERROR source=",
              "level=WARN source=",
              "level=DEBUG source=",
              "llama runner ",
              "model runner has unexpectedly",
              "model requires more system memory",
              " ollama[",
              "[GIN] 20",
              "Error: listen tcp "),
          List.of(
              Engines.TGI,
              "text_generation_launcher",
              "text_generation_router",
              "/text_generation_server/"),
          List.of(Engines.LMDEPLOY, "[TM][", " - lmdeploy - ", "/lmdeploy/", "lmdeploy serve"),
          List.of(Engines.SGLANG, "/sglang/", "launch_server", "sglang serve"),
          List.of(Engines.TRTLLM, "TensorRT-LLM]", "[TRT-LLM]", "/tensorrt_llm/", "trtllm-serve"),
          List.of(
              Engines.VLLM,
              "/vllm/",
              "usage: vllm",
              "vllm: error",
              "api_server.py",
              "(APIServer pid",
              "(EngineCore",
              "(Worker_"),
          List.of(Engines.LLAMA_CPP, "ggml_", "llama_", "libllama", "load_tensors: "));

  private static final List<String> OF_LLAMA_PROGRAMS =
      List.of("main: ", "srv  ", "build: ", "_perf_", "llama-server", "llama-cli", "llama-bench");

  /** Scripts and data quote the lines that they look for. */
  private static final List<String> OF_CODE =
      List.of("\nimport ", "\ndef ", "\nfunction ", "\n#include ", "\npackage ");

  private Signatures() {}

  static boolean isCode(String head) {
    return head.startsWith("#!")
        || head.startsWith("import ")
        || head.startsWith("<")
        || holdsAny(head, OF_CODE);
  }

  static boolean isServer(String head) {
    return holdsAny(head, OF_SERVERS);
  }

  /** Whether that is the {@link #likelyEngine}, which it cannot be without its name or a hint. */
  static boolean isOllama(String head) {
    return holdsAny(head, HINTS.get(0)) && Engines.OLLAMA.equals(likelyEngine(head));
  }

  static @Nullable String likelyEngine(String head) {
    for (List<String> hint : HINTS) {
      if (holdsAny(head, hint.subList(1, hint.size()))) {
        // llama.cpp can load a model from Ollama's store, but then speaks for itself too.
        boolean hosted =
            hint.get(0).equals(Engines.LLAMA_CPP)
                && head.contains(Engines.OLLAMA)
                && !holdsAny(head, OF_LLAMA_PROGRAMS);
        return hosted ? Engines.OLLAMA : hint.get(0);
      }
    }
    return null;
  }

  private static boolean holdsAny(String head, List<String> words) {
    return words.stream().anyMatch(head::contains);
  }
}
