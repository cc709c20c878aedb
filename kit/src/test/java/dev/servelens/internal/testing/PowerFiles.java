package dev.servelens.internal.testing;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.IntPredicate;

/** Writes results and GPU samples whose times are seconds after one fixed instant. */
public final class PowerFiles {
  /** 2026-03-03T09:00:00Z. */
  public static final long EPOCH = 1_772_528_400;

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private PowerFiles() {}

  /** A result of 10 requests with 4,000 tokens in and 1,000 out. */
  public static String result(double start, double seconds) {
    return String.format(
        Locale.ROOT,
        """
        {"backend": "vllm", "model_id": "acme/owl-9b", "max_concurrency": 4, "benchmark_start_time_unix": %.3f,
         "benchmark_end_time_unix": %.3f, "duration": %s, "completed": 10, "total_input_tokens": 4000,
         "total_output_tokens": 1000, "request_throughput": %s, "output_throughput": %s, "mean_ttft_ms": %s}
        """,
        EPOCH + start,
        EPOCH + start + seconds,
        seconds,
        10 / seconds,
        1000 / seconds,
        50 + start);
  }

  /** nvidia-smi's CSV, a poll each second; a GPU at under 100 W is idle. */
  public static String samples(int from, int to, double... watts) {
    StringBuilder csv =
        new StringBuilder(
            "timestamp, index, power.draw [W], utilization.gpu [%], memory.used [MiB], memory.total [MiB], temperature.gpu\n");
    for (int second = from; second <= to; second++) {
      for (int gpu = 0; gpu < watts.length; gpu++) {
        csv.append(
            String.format(
                Locale.ROOT,
                "%s, %d, %.2f W, %d %%, 750 MiB, 1000 MiB, %d\n",
                STAMP.format(Instant.ofEpochSecond(EPOCH + second)),
                gpu,
                watts[gpu],
                watts[gpu] < 100 ? 0 : 80,
                40 + Math.floorMod(second, 50)));
      }
    }
    return csv.toString();
  }

  /** A package's samples.csv for a prefill GPU at 400 W and a decode GPU at 200 W. */
  public static String packaged(int to, IntPredicate secondIsLost) {
    StringBuilder csv =
        new StringBuilder(
            "schema_version,timestamp_unix,scrape_seq,hostname,gpu_index,gpu_uuid,power_w\n");
    for (int second = 0; second <= to; second++) {
      csv.append("1," + (EPOCH + second) + ".0," + second + ",node-a,0,GPU-a,400.0\n");
      if (!secondIsLost.test(second)) {
        csv.append("1," + (EPOCH + second) + ".0," + second + ",node-b,0,GPU-b,200.0\n");
      }
    }
    return csv.toString();
  }
}
