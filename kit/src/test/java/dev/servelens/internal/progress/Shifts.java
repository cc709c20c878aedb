package dev.servelens.internal.progress;

import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Invented days of tuning, as the files that each hour or night adds to a folder. */
final class Shifts {
  static final int HOURS = 6;

  private static final String STARTING =
      """
      INFO 05-14 %1$02d:02:00 [api_server.py:10] vLLM API server version 0.11.0
      INFO 05-14 %1$02d:02:00 [utils.py:20] non-default args: {'model': 'acme/kestrel', %2$s}
      """;

  private final Path study;
  private int runs;

  Shifts(Path study) {
    this.study = study;
  }

  /** A loop that tries a setting or two an hour against {@code steady}. */
  void hour(int number) {
    int hour = 8 + number;
    switch (number) {
      case 1 -> {
        Fixtures.write(study, "servelens.yaml", "title: Kestrel loop\ntime_zone: Asia/Shanghai\n");
        serve("steady", hour, budget(2048, 48), "1,482,240");
        measure("steady", hour, 1, 62, 30);
        measure("steady", hour, 4, 205, 41);
        measure("steady", hour, 16, 540, 66);
        note(
            "09:00 Starting point",
            "Three loads on `steady`.\n\nNext steps:\n\n- Vary the token budget.");
      }
      case 2 -> {
        serve("wide-chunks", hour, budget(16384, 48), "611,328");
        Fixtures.write(
            study,
            "wide-chunks/c1-r1.json",
            """
            {"date": "20260514-101000", "backend": "vllm", "model_id": "acme/kestrel", "num_prompts": 200,
             "max_concurrency": 1, "duration": 3.2, "completed": 0, "failed": 200, "total_input_tokens": 0,
             "total_output_tokens": 0, "request_throughput": 0, "output_throughput": 0, "mean_ttft_ms": 0}
            """);
        Fixtures.write(
            study,
            "thin-chunks/server.log",
            String.format(Locale.ROOT, STARTING, hour, budget(768, 48))
                + "ValueError: Chunked MM input disabled but max_tokens_per_mm_item (900) is larger"
                + " than max_num_batched_tokens (768). Please increase max_num_batched_tokens.\n");
        note(
            "10:00 wide-chunks",
            "With `max_num_batched_tokens=16384` the pool shrank and every request failed.\n\nVerdict: rejected.");
        note(
            "10:30 thin-chunks",
            "Startup failed with `max_num_batched_tokens=768`: ValueError, an image does not fit.\n\n"
                + "Next steps:\n\n- Look at the sequence limit instead.");
      }
      case 3 -> {
        serve("seqs-96", hour, budget(2048, 96), "1,482,240");
        measure("seqs-96", hour, 16, 650, 140);
        note("11:00 seqs-96", "A rollback would take one restart.");
      }
      case 4 -> {
        measure("steady", hour, 32, 700, 95);
        serve("seqs-24", hour, budget(2048, 24), "1,482,240");
        measure("seqs-24", hour, 4, 250, 41);
        measure("seqs-24", hour, 16, 430, 66);
      }
      case 5 -> {
        serve("budget-4k", hour, budget(4096, 48), "1,371,136");
        measure("budget-4k", hour, 1, 62, 30);
        measure("budget-4k", hour, 4, 231, 38);
        measure("budget-4k", hour, 16, 625, 60);
        measure("budget-4k", hour, 64, 910, 150);
      }
      default -> measure("budget-4k", hour, 32, 805, 88);
    }
  }

  /** Two sizes of deployment: their baselines on the first night, and candidates on the second. */
  void night(int number) {
    String release = number == 1 ? "v7" : "v9";
    String flags =
        budget(2048, 48) + ", 'block_size': " + 16 * number + ", 'tensor_parallel_size': ";
    serve(release + "-4n", 2 * number, flags + 4, "2,101,248");
    measure(release + "-4n", 2 * number, 4, number == 1 ? 188 : 212, number == 1 ? 44 : 40);
    serve(release + "-2n", 2 * number + 1, flags + 2, "802,816");
    measure(release + "-2n", 2 * number + 1, 4, number == 1 ? 109 : 99, number == 1 ? 70 : 77);
  }

  static String budget(int tokens, int sequences) {
    return "'max_num_batched_tokens': " + tokens + ", 'max_num_seqs': " + sequences;
  }

  void serve(String config, int hour, String arguments, String pool) {
    Fixtures.write(
        study,
        config + "/server.log",
        String.format(
            Locale.ROOT,
            STARTING
                + "INFO 05-14 %1$02d:04:00 [kv_cache_utils.py:30] GPU KV cache size: %3$s tokens\n"
                + "INFO:     Application startup complete.\n",
            hour,
            arguments,
            pool));
  }

  /** Three repeats, within one percent. */
  void measure(String config, int hour, int concurrency, double speed, double tail) {
    for (int repeat = 1; repeat <= 3; repeat++) {
      double luck = 1 + 0.006 * ((repeat + 1) % 3 - 1) * (1 + 0.01 * runs++);
      double tps = speed * luck;
      Fixtures.write(
          study,
          config + "/c" + concurrency + "-r" + repeat + ".json",
          String.format(
              Locale.ROOT,
              """
              {"date": "20260514-%02d%02d00", "backend": "vllm", "model_id": "acme/kestrel", "num_prompts": 200,
               "max_concurrency": %d, "duration": %.4f, "completed": 200, "total_input_tokens": 102400,
               "total_output_tokens": 25600, "request_throughput": %.5f, "output_throughput": %.3f,
               "mean_ttft_ms": %.2f, "mean_tpot_ms": %.3f, "p99_itl_ms": %.2f}
              """,
              hour,
              10 + runs % 45,
              concurrency,
              25600 / tps,
              tps / 128,
              tps,
              (90 + 5 * concurrency) / luck,
              900 * concurrency / tps,
              tail / luck));
    }
  }

  void note(String title, String text) {
    Path file = study.resolve("worklog.md");
    try {
      String before = Files.exists(file) ? Files.readString(file) : "# Kestrel loop\n";
      Fixtures.write(
          study, "worklog.md", before + "\n## 2026-05-14 " + title + "\n\n" + text + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
