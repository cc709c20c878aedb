package dev.servelens.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;

/** Writes seeded inputs of any size: {@code Inputs KIND AMOUNT PATH}. */
public final class Inputs {
  private static final long EPOCH = 1_767_225_600;

  private final Random random = new Random(1);

  /**
   * The kind is {@code results} with a number of files, {@code worklog} with kilobytes, or an
   * engine with mebibytes of log.
   */
  public static void main(String[] arguments) throws IOException {
    new Inputs().write(arguments[0], Integer.parseInt(arguments[1]), Path.of(arguments[2]));
  }

  void write(String kind, int amount, Path path) throws IOException {
    if (kind.equals("results")) {
      for (int i = 0; i < amount; i++) {
        result(i, path);
      }
      return;
    }
    try (Writer out = Files.newBufferedWriter(path)) {
      long left = kind.equals("worklog") ? amount * 1000L : (long) amount << 20;
      for (int i = 0; left > 0; i++) {
        String text =
            switch (kind) {
              case "vllm" -> vllm(i);
              case "sglang" -> sglang(i);
              case "llama.cpp" -> llama(i);
              case "worklog" -> entry(i);
              default -> throw new IllegalArgumentException("no such kind: " + kind);
            };
        out.write(text);
        left -= text.length();
      }
    }
  }

  private String vllm(int interval) {
    String info = "(APIServer pid=77) INFO " + time("MM-dd HH:mm:ss", 10L * interval) + " ";
    String start =
        interval % 20_000 != 0
            ? ""
            : info
                + "[api_server.py:1] vLLM API server version 0.11.0\n"
                + info
                + "[kv_cache_utils.py:2] GPU KV cache size: 400,000 tokens\n";
    return start
        + accesses("(APIServer pid=77) INFO:     ", 50)
        + String.format(
            Locale.ROOT,
            "%s[loggers.py:3] Engine 000: Avg prompt throughput: %.1f tokens/s, Avg generation throughput: %.1f tokens/s, Running: %d reqs, Waiting: %d reqs, GPU KV cache usage: %.1f%%, Prefix cache hit rate: 12.5%%\n",
            info,
            9000 * random.nextDouble(),
            3000 * random.nextDouble(),
            random.nextInt(200),
            random.nextInt(20),
            90 * random.nextDouble());
  }

  private String sglang(int interval) {
    String stamp = "[" + time("uuuu-MM-dd HH:mm:ss", interval) + "] ";
    return accesses(stamp + "INFO:     ", 10)
        + String.format(
            Locale.ROOT,
            "%sDecode batch. #running-req: %d, #token: %d, token usage: %.2f, cuda graph: True, gen throughput (token/s): %.2f, #queue-req: %d,\n",
            stamp,
            random.nextInt(200),
            random.nextInt(90_000),
            random.nextDouble(),
            3000 * random.nextDouble(),
            random.nextInt(20));
  }

  private String llama(int task) {
    double ms = 2000 + 500 * random.nextDouble();
    String slot = "id  " + task % 8 + " | task " + task + " | ";
    return ("slot update_slots: "
                + slot
                + "prompt processing progress, n_past = 512, n_tokens = 512, progress = 0.5\n")
            .repeat(8)
        + String.format(
            Locale.ROOT,
            """
            slot print_timing: %s
            prompt eval time =     200.00 ms /  1024 tokens (    0.20 ms per token,  5120.00 tokens per second)
                   eval time =    %.2f ms /   128 tokens (   %.2f ms per token,    %.2f tokens per second)
                  total time =    %.2f ms /  1152 tokens
            srv  log_server_r: request: POST /v1/chat/completions 192.0.2.1 200
            """,
            slot,
            ms,
            ms / 128,
            128_000 / ms,
            ms + 200);
  }

  private String accesses(String prefix, int count) {
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < count; i++) {
      lines
          .append(prefix)
          .append("192.0.2.1:")
          .append(30_000 + random.nextInt(30_000))
          .append(" - \"POST /v1/chat/completions HTTP/1.1\" 200 OK\n");
    }
    return lines.toString();
  }

  /**
   * Fifty files fill a folder: ten loads of one token budget and sequence limit, five times each.
   */
  private void result(int index, Path top) throws IOException {
    int budget = 256 << (index / 50 % 6);
    int limit = 8 * (1 + index / 300);
    int concurrency = 1 << (index % 10);
    double batch = Math.min(concurrency, limit);
    double tps =
        batch / (0.008 + batch * (1e-4 + 0.1 / budget)) * Math.exp(0.02 * random.nextGaussian());
    int prompts = 10 * concurrency;
    double seconds = prompts * 128 / tps;
    Path folder = Files.createDirectories(top.resolve("budget" + budget + "-seqs" + limit));
    Files.writeString(
        folder.resolve("c" + concurrency + "-r" + index / 10 % 5 + ".json"),
        String.format(
            Locale.ROOT,
            "{\"date\": \"%s\", \"backend\": \"vllm\", \"model_id\": \"example/heron\", \"num_prompts\": %d, \"max_concurrency\": %d, \"duration\": %f, \"completed\": %2$d, \"total_input_tokens\": %d, \"total_output_tokens\": %d, \"request_throughput\": %f, \"output_throughput\": %f, \"mean_ttft_ms\": %f, \"p99_ttft_ms\": %f, \"mean_tpot_ms\": %f, \"p99_itl_ms\": %f}\n",
            time("uuuuMMdd-HHmmss", 60L * index),
            prompts,
            concurrency,
            seconds,
            prompts * 1024,
            prompts * 128,
            prompts / seconds,
            tps,
            40 + concurrency * (1 + random.nextDouble()),
            90 + 4 * concurrency * (1 + random.nextDouble()),
            1000 * batch / tps,
            2000 * batch / tps));
  }

  private String entry(int index) {
    double tps = 200 + 3000 * random.nextDouble();
    return String.format(
        Locale.ROOT,
        """
        ## %s Trial %d

        Setup: `max_num_batched_tokens=%d`, `max_num_seqs=%d`, 1024 in / 128 out. The card was otherwise idle, and the cache cold.

        | concurrency | output tok/s | TTFT p99 (ms) |
        |---|---|---|
        | 8 | %.2f | %.1f |
        | 32 | %.2f | %.1f |

        结论：并发 32 时显存占用 %.1f GB，与上一轮没有明显差异。

        """,
        time("uuuu-MM-dd", 3600L * index),
        index,
        256 << index % 6,
        8 * (1 + index / 6 % 100),
        tps,
        100 + 90 * random.nextDouble(),
        2.5 * tps,
        400 + 300 * random.nextDouble(),
        40 + 30 * random.nextDouble());
  }

  private static String time(String pattern, long seconds) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
        .withZone(ZoneOffset.UTC)
        .format(Instant.ofEpochSecond(EPOCH + seconds));
  }
}
