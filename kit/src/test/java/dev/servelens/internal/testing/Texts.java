package dev.servelens.internal.testing;

import java.util.Locale;

/** Small invented logs and results. */
public final class Texts {
  private Texts() {}

  /** A vLLM start that is up from ten minutes before the hour on 2 March until half past it. */
  public static String log(int hour, String arguments) {
    return String.format(
        Locale.ROOT,
        """
        INFO 03-02 %1$02d:50:00 [api_server.py:10] vLLM API server version 0.11.0
        INFO 03-02 %1$02d:50:00 [utils.py:20] non-default args: {'model': 'acme/heron', %3$s}
        INFO 03-02 %1$02d:51:00 [kv_cache_utils.py:30] GPU KV cache size: 65,536 tokens
        INFO:     Application startup complete.
        INFO 03-02 %2$02d:30:00 [loggers.py:40] Engine 000: Avg prompt throughput: 900.0 tokens/s, Avg generation throughput: 400.0 tokens/s, Running: 8 reqs, Waiting: 0 reqs, GPU KV cache usage: 12.0%%, Prefix cache hit rate: 0.0%%
        """,
        hour - 1,
        hour,
        arguments);
  }

  /** A result of {@code vllm bench serve} that was written at ten past the hour on 2 March. */
  public static String result(int hour, int concurrency, double outputTps) {
    return String.format(
        Locale.ROOT,
        """
        {"date": "20260302-%02d1000", "backend": "vllm", "model_id": "acme/heron", "num_prompts": 40, "max_concurrency": %d,
         "duration": %.4f, "completed": 40, "total_input_tokens": 20480, "total_output_tokens": 5120,
         "request_throughput": %.4f, "output_throughput": %.2f, "mean_ttft_ms": %.2f, "mean_tpot_ms": %.3f}
        """,
        hour,
        concurrency,
        5120 / outputTps,
        outputTps / 128,
        outputTps,
        40_000 / outputTps,
        900 * concurrency / outputTps);
  }
}
