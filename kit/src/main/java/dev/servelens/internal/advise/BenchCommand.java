package dev.servelens.internal.advise;

import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Levels;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Writes the command that puts a point's load on a server. */
final class BenchCommand {
  private static final int PROMPTS_PER_CLIENT = 10;
  private static final int USUAL_PROMPTS = 500;

  private BenchCommand() {}

  /** SGLang's own client. */
  static String sglang(Inputs point) {
    Shell shell = new Shell().raw("python3 -m sglang.bench_serving --backend sglang");
    load(shell, point);
    if (isRandom(point) && !point.has("arg.random_range_ratio")) {
      shell.raw("--random-range-ratio 1");
    }
    return shell.toString();
  }

  /**
   * vLLM's client, which loads any server with OpenAI's interface. It reports every percentile that
   * a target names.
   */
  static String vllm(Inputs point, String engine, int port, List<Target> targets) {
    Shell shell =
        new Shell().raw("vllm bench serve --model").wordOr(point.get(Setting.MODEL), "MODEL");
    if (!engine.equals(Engines.VLLM)) {
      shell.option("--base-url", "http://127.0.0.1:" + port);
    }
    if (engine.equals(Engines.LLAMA_CPP) || engine.equals(Engines.OLLAMA)) {
      shell.raw("--tokenizer").wordOr(Inputs.UNSET, "TOKENIZER");
    }
    load(shell, point);
    if (isRandom(point)) {
      shell.raw("--ignore-eos");
    }
    DoubleStream ranks =
        DoubleStream.concat(
            DoubleStream.of(50, 90, 99),
            targets.stream().flatMapToDouble(target -> target.measure().stat().rank().stream()));
    return shell
        .raw("--percentile-metrics ttft,tpot,itl,e2el")
        .option(
            "--metric-percentiles",
            ranks.distinct().sorted().mapToObj(Values::text).collect(Collectors.joining(",")))
        .raw("--save-result")
        .toString();
  }

  /** llama.cpp's own benchmarks, which need no server. */
  static String offline(Inputs point, String tool, ServerCommand flags) {
    Shell shell = new Shell().word(tool).raw("-m").wordOr(point.get(Setting.MODEL), "MODEL");
    flags.withFlags(
        shell,
        name ->
            !name.equals(Setting.MAX_NUM_SEQS)
                && !(tool.equals(Commands.LLAMA_BENCH) && name.equals(Setting.MAX_MODEL_LEN)));
    if (tool.equals(Commands.LLAMA_BENCH)) {
      shell
          .option("-p", Levels.number(point.positive(Setting.INPUT_LEN, 0)))
          .option("-n", Levels.number(point.positive(Setting.OUTPUT_LEN, 0)))
          .option("-d", point.get(Setting.DEPTH));
    } else {
      shell
          .option("-npp", point.get(Setting.INPUT_LEN))
          .option("-ntg", point.get(Setting.OUTPUT_LEN))
          .option("-npl", point.get(Setting.CONCURRENCY));
    }
    return shell.toString();
  }

  private static void load(Shell shell, Inputs point) {
    if (isRandom(point)) {
      shell
          .raw("--dataset-name random")
          .option("--random-input-len", either(point, Setting.INPUT_LEN, Inputs.MEAN_INPUT))
          .option("--random-output-len", either(point, Setting.OUTPUT_LEN, Inputs.MEAN_OUTPUT))
          .option("--random-range-ratio", point.get("arg.random_range_ratio"));
    } else {
      shell
          .option("--dataset-name", dataset(point))
          .raw("--dataset-path")
          .wordOr(point.get("arg.dataset_path"), "DATASET");
    }
    double clients = point.positive(Setting.CONCURRENCY, Double.POSITIVE_INFINITY);
    double prompts =
        point.positive(
            Setting.NUM_PROMPTS,
            Double.isFinite(clients) ? PROMPTS_PER_CLIENT * clients : USUAL_PROMPTS);
    shell
        .option(
            "--max-concurrency",
            Double.isFinite(clients) ? point.get(Setting.CONCURRENCY) : Inputs.UNSET)
        .option("--request-rate", point.get(Setting.REQUEST_RATE))
        .option("--num-prompts", Levels.number(prompts));
  }

  private static boolean isRandom(Inputs point) {
    return dataset(point).equals(Inputs.UNSET) || dataset(point).equals("random");
  }

  private static Object dataset(Inputs point) {
    return either(point, Setting.DATASET, "arg.dataset_name");
  }

  private static Object either(Inputs point, String first, String second) {
    return point.get(point.has(first) ? first : second);
  }
}
