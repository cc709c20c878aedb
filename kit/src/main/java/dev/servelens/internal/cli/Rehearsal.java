package dev.servelens.internal.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs the common commands once on the bundled examples. The launcher notes which classes that
 * loads and puts them in a class-data archive, from which later starts are much quicker.
 */
public final class Rehearsal {
  private static final String LOGS = "kv-budget-sweep";
  private static final String WORKLOG = "worklog-example";

  private static final String STATISTICS =
      "INFO 01-01 00:00:10 [loggers.py:1] Avg prompt throughput: 1.0 tokens/s, Avg generation throughput: 1.0 tokens/s\n";

  private static final String START =
      """
      INFO 01-01 00:00:00 [api_server.py:1] vLLM API server version 0.11.0
      INFO 01-01 00:00:00 [utils.py:1] non-default args: {'model': 'a/b-8b', 'max_num_seqs': %d}
      INFO 01-01 00:00:05 [kv_cache_utils.py:1] GPU KV cache size: 1,024 tokens
      INFO:     Application startup complete.
      """;

  /** The examples' logs are short; two starts of this many lines fill several chunks. */
  private static final int BUSY_LINES = 5_000;

  private Rehearsal() {}

  /** The one argument is an empty folder to work in. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    for (String name : List.of(DemoCommand.STUDY, LOGS, WORKLOG)) {
      Examples.copy("data/" + name, folder.resolve(name));
    }
    Main.prepare();
    // The launcher cuts its smaller archives where the class of the next act is loaded.
    logs(folder);
    ActOfTables.play(folder);
    ActOfAnswers.play(folder);
  }

  private static void logs(Path folder) throws IOException {
    String traffic = STATISTICS.repeat(BUSY_LINES);
    Path busy = folder.resolve("server.log");
    Files.writeString(busy, START.formatted(8) + traffic + START.formatted(16) + traffic);
    String llama = folder.resolve(DemoCommand.STUDY).resolve("b64-np8/server.log.gz").toString();
    String vllm = folder.resolve(LOGS).resolve("budget2048-util90.log").toString();
    call("table", "starts", busy.toString(), "--format", "json");
    call("table", "starts", vllm);
    call("table", "starts", llama);
    call("table", "samples", vllm, "--format", "csv");
    call("table", "requests", llama, "--format", "csv");
  }

  private static final class ActOfTables {
    static void play(Path folder) {
      call("table", "runs", folder.resolve(DemoCommand.STUDY).toString());
      call("table", "starts", folder.resolve(LOGS).toString(), "--format", "json");
      call("table", "timeline", folder.resolve(WORKLOG).toString(), "--wide");
    }
  }

  private static final class ActOfAnswers {
    static void play(Path folder) {
      String study = folder.resolve(DemoCommand.STUDY).toString();
      call("compare", folder.resolve(WORKLOG).toString());
      call("table", "kv", study, "--format", "csv");
      call("report", study, "-o", folder.resolve("report").toString());
      call("--help");
    }
  }

  private static void call(String... words) {
    Main.run(new PrintWriter(Writer.nullWriter()), Terminal.system().err(), words);
  }
}
