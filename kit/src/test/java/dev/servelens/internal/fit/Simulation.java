package dev.servelens.internal.fit;

import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A batching server run step by step under a closed loop. It shares no formula with the models, so
 * it gives known answers to test them against.
 */
public final class Simulation {
  public static final int INPUT = 600;
  public static final int OUTPUT = 60;

  private static final int WAVES = 4;

  /** What a run without noise measures. */
  public record Truth(double outputTps, double longestStepMs) {}

  private static final class Sequence {
    int prompt = INPUT;
    int answer = OUTPUT;
  }

  private Simulation() {}

  public static Truth truth(int concurrency, int budget) {
    List<Sequence> running = new ArrayList<>();
    int unsent = WAVES * concurrency;
    double seconds = 0;
    double longest = 0;
    while (unsent > 0 || !running.isEmpty()) {
      for (; unsent > 0 && running.size() < concurrency; unsent--) {
        running.add(new Sequence());
      }
      double step = step(running, budget);
      seconds += step;
      longest = Math.max(longest, step);
      running.removeIf(sequence -> sequence.answer == 0);
    }
    return new Truth(WAVES * concurrency * OUTPUT / seconds, 1000 * longest);
  }

  /** One run with log-normal noise; {@code more} holds further pairs for {@link Fixtures#run}. */
  public static BenchRun run(
      int concurrency, int budget, double noise, Random random, String more) {
    Truth truth = truth(concurrency, budget);
    String pairs =
        "engine=vllm model=acme/small input_len="
            + INPUT
            + " output_len="
            + OUTPUT
            + " concurrency="
            + concurrency
            + " num_prompts="
            + WAVES * concurrency
            + " max_num_batched_tokens="
            + budget
            + " output_tps="
            + truth.outputTps * Math.exp(noise * random.nextGaussian())
            + " itl_ms_p99="
            + truth.longestStepMs * Math.exp(noise * random.nextGaussian());
    return Fixtures.run("run" + random.nextLong(), pairs + " " + more);
  }

  /** Concurrency 1, 4, 16 and 64 by budgets 128, 512 and 2048. */
  public static List<BenchRun> grid(double noise, Random random, String more) {
    List<BenchRun> runs = new ArrayList<>();
    for (int concurrency = 1; concurrency <= 64; concurrency *= 4) {
      for (int budget = 128; budget <= 2048; budget *= 4) {
        runs.add(run(concurrency, budget, noise, random, more));
      }
    }
    return runs;
  }

  /** A run for each row of pairs. */
  public static List<BenchRun> runs(String... rows) {
    return IntStream.range(0, rows.length).mapToObj(i -> Fixtures.run("row" + i, rows[i])).toList();
  }

  /** The models of these records. */
  public static Models models(List<? extends Fact> facts) {
    return Models.of(Fixtures.dataset(facts));
  }

  public static Fitted throughput(List<? extends Fact> facts) {
    return models(facts).required(Performance.OUTPUT).get(0);
  }

  /** A point of the sweep with the settings given, as in {@code concurrency=8}. */
  public static Inputs point(Fitted fitted, String settings) {
    return fitted.sweep().complete(fitted.sweep().best().inputs(), Query.parse(settings).values());
  }

  /** A start that failed with these settings. */
  public static Start failedStart(Failure.Kind kind, String pairs) {
    Origin origin = Origin.of(kind.code() + ".log", 1);
    Failure failure = new Failure(origin, 1, kind, "", Message.verbatim(""));
    return new Start(
        origin,
        1,
        Start.Outcome.FAILED,
        null,
        null,
        Fixtures.run("start", pairs).settings(),
        List.of(),
        Samples.EMPTY,
        List.of(),
        failure,
        false);
  }

  /** Decoding goes first, and prompts get what is left of the budget. */
  private static double step(List<Sequence> running, int budget) {
    int decoded = 0;
    for (Sequence sequence : running) {
      if (sequence.prompt == 0) {
        sequence.answer--;
        decoded++;
      }
    }
    int prefilled = 0;
    for (Sequence sequence : running) {
      int chunk = Math.min(sequence.prompt, budget - decoded - prefilled);
      sequence.prompt -= chunk;
      prefilled += chunk;
    }
    return 0.008 + 1e-4 * decoded + 3e-5 * prefilled;
  }
}
