package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/** The arguments of a vLLM or SGLang client that change what is measured. */
public final class ClientArguments {
  private static final String RANGE_RATIO = "random_range_ratio";

  private ClientArguments() {}

  /** Puts what an object of the client's arguments says into a run that has its figures. */
  public static void put(RunDraft run, Json arguments, boolean sglang) {
    String dataset = arguments.get("dataset_name").text();
    // SGLang's other datasets decide for themselves how many prompts they hold.
    boolean counted = !sglang || dataset.startsWith("random") || dataset.equals("sharegpt");
    double sent = counted ? arguments.get("num_prompts").number() : Double.NaN;
    run.setting(Setting.MODEL, arguments.get("model"))
        .positive(Setting.CONCURRENCY, arguments.get("max_concurrency"))
        .positive(Setting.REQUEST_RATE, arguments.get("request_rate"))
        .positive(Setting.NUM_PROMPTS, counted ? arguments.get("num_prompts") : Json.MISSING)
        .setting(Setting.DATASET, arguments.get("dataset_name"))
        .setting("arg.client_seed", arguments.get("seed"))
        .failedOutOf(sent);
    if (arguments.get("ignore_eos").isTrue()) {
      run.fixed("arg.ignore_eos", true);
    }
    if (arguments.get("burstiness").number() != 1
        && Double.isFinite(arguments.get("request_rate").number())) {
      run.positive("arg.burstiness", arguments.get("burstiness"));
    }
    if (dataset.startsWith("random") || (dataset.isEmpty() && !sglang)) {
      random(run, arguments, sglang);
    } else {
      run.positive(Setting.OUTPUT_LEN, arguments.get("output_len"));
      if (dataset.equals("sonnet")) {
        run.positive(Setting.INPUT_LEN, arguments.first("input_len", "sonnet_input_len"));
      }
      if (List.of("sonnet", "sharegpt", "hf").contains(dataset)) {
        run.positive(Setting.OUTPUT_LEN, arguments.get(dataset + "_output_len"));
      }
    }
  }

  private static void random(RunDraft run, Json arguments, boolean sglang) {
    Json input = arguments.first("input_len", "random_input_len");
    double ratio = arguments.get(RANGE_RATIO).number();
    boolean upperBounds = sglang || drawnBelow(run, input.number(), ratio);
    Lengths.upTo(run, Setting.INPUT_LEN, input, upperBounds ? ratio : 1);
    Lengths.upTo(
        run,
        Setting.OUTPUT_LEN,
        arguments.first("output_len", "random_output_len"),
        upperBounds ? ratio : 1);
    if (ratio < 1 && (sglang || ratio > 0)) {
      run.setting(Setting.arg(RANGE_RATIO), arguments.get(RANGE_RATIO));
    }
    run.positive("arg.random_prefix_len", arguments.get("random_prefix_len"));
  }

  /**
   * vLLM once drew lengths below the one given, and now draws them around it; the prompts sent show
   * which.
   */
  private static boolean drawnBelow(RunDraft run, double length, double ratio) {
    double mean = run.value(Metric.INPUT_TOKENS) / run.value(Metric.COMPLETED_REQUESTS);
    return ratio > 0 && Math.abs(mean / (length * (1 + ratio) / 2) - 1) < (1 - ratio) / 8;
  }
}
