package dev.servelens;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.kv.KvPredictions;
import dev.servelens.internal.kv.predict.CapacityPredictor;
import dev.servelens.internal.kv.predict.Deployment;
import dev.servelens.internal.kv.predict.Knob;
import dev.servelens.internal.kv.predict.ModelConfig;
import dev.servelens.internal.kv.predict.StudyCheck;
import java.nio.file.Path;
import java.util.List;

/**
 * Predicts KV capacity from a Hugging Face {@code config.json}, as the {@code kv} command does. It
 * is immutable.
 *
 * <pre>{@code
 * var model = KvCalculator.of("config.json").set("engine", "vllm").set("tp", 2);
 * model.set("kv_cache_gib", 28.2).predict().tokens();
 * model.set("kv_cache_gib", 28.2).vary("kv_cache_dtype", "auto", "fp8");
 * }</pre>
 */
public final class KvCalculator {
  private final ModelConfig config;
  private final Deployment server;

  private KvCalculator(ModelConfig config, Deployment server) {
    this.config = config;
    this.server = server;
  }

  /** Reads a {@code config.json}, or the one in a model's folder. */
  public static KvCalculator of(String path) {
    return ServelensException.guard(
        () -> new KvCalculator(ModelConfig.read(Path.of(path)), Deployment.NONE));
  }

  /** Takes the text of a {@code config.json}; only the keys about layers and heads are needed. */
  public static KvCalculator parse(String json) {
    return ServelensException.guard(
        () -> new KvCalculator(ModelConfig.parse("config.json", json), Deployment.NONE));
  }

  /**
   * This calculator with one more setting.
   *
   * @param name a flag of the {@code kv} command with underscores, such as {@code kv_cache_gib}
   * @throws ServelensException for an unknown name, or a value that the setting cannot take
   */
  public KvCalculator set(String name, Object value) {
    return ServelensException.guard(
        () -> new KvCalculator(config, server.with(Knob.named(name), value)));
  }

  /** The capacity. Set one of {@code kv_cache_gib}, {@code gpu_gib} and {@code tokens} first. */
  public KvPrediction predict() {
    return ServelensException.guard(
        () -> new KvPrediction(CapacityPredictor.predict(config, server)));
  }

  /** The capacity at each value of one setting, as a table and a chart. */
  public Result vary(String name, Object... values) {
    Document swept =
        ServelensException.guard(
            () -> KvPredictions.sweep(config, server, Knob.named(name), List.of(values)));
    return new Result(List.of(), () -> swept);
  }

  /** Each capacity that a study's logs print, beside the one predicted from the printed memory. */
  public Result check(Study study) {
    Document checked =
        ServelensException.guard(
            () -> KvPredictions.of(StudyCheck.of(study.data(), config, server)));
    return study.showing(() -> checked);
  }
}
