package dev.servelens.internal.read.log;

import java.util.Optional;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The models that llama.cpp loads within one start. A draft model prints the same lines as the main
 * one and is passed over. Ollama loads many in turn, and only what they share describes its start.
 */
final class LlamaLoads {
  /** The size of a pool that was asked for and never allocated. */
  static final Metric POOL_ASKED = Metric.other("kv_tokens_asked");

  /** What was free on the devices before the weights were loaded; kept for a start that failed. */
  static final Metric FREE_GIB = Metric.other("free_gib");

  private LogFacts load = new LogFacts();
  private @Nullable LogFacts shared;
  private final Map<String, Figure> devices = new TreeMap<>();
  private String modelFile = "";
  private boolean secondary;
  private int contexts;
  private boolean allocated;
  private boolean reloading;
  private boolean ran;
  private double hostGib;

  /** Where the line's values go: nowhere, once they describe a draft model. */
  LogFacts load() {
    return secondary ? new LogFacts() : load;
  }

  /** The main model's values, for the lines that the server prints after any draft model's. */
  LogFacts main() {
    return load;
  }

  boolean hasContext() {
    return load.has(Metric.KV_CAPACITY_TOKENS);
  }

  boolean isMain() {
    return !secondary;
  }

  /** The weights' line, if it built a context with no device named and no weights on one. */
  Optional<Origin> onHostAlone() {
    return Figure.among(load.figures(), Metric.WEIGHTS_GIB)
        .filter(weights -> hasContext() && devices.isEmpty() && weights.value() == hostGib)
        .map(Figure::origin);
  }

  /** Ollama starts a runner. */
  void nextRunner() {
    // Before its first runner Ollama has only read a header, for the vocabulary.
    if (ran || hasContext()) {
      shared = merged();
    }
    ran = true;
    load = new LogFacts();
    devices.clear();
    modelFile = "";
    restart();
  }

  /** A file's header is read: the same model again after a trial fit, or a draft model. */
  void header(String file) {
    if (modelFile.isEmpty() || (modelFile.equals(file) && !secondary)) {
      modelFile = file;
      reloading = true;
    } else {
      secondary = true;
    }
  }

  private void restart() {
    secondary = false;
    reloading = false;
    contexts = 0;
    allocated = false;
    hostGib = 0;
  }

  /** What follows describes a draft model. */
  void draftModel() {
    secondary = true;
  }

  /** A second context on one model is a draft's too. */
  void context() {
    secondary |= ++contexts > 1;
  }

  void device(String id, Figure free) {
    devices.putIfAbsent(id, free);
  }

  /** Weights count on the GPUs; on the host only when there are none on a GPU. */
  void weights(Figure part, boolean onHost) {
    if (secondary) {
      return;
    }
    if (reloading) {
      // Only now is it clear that more than the header is being read again.
      load.remove(Metric.WEIGHTS_GIB);
      load.remove(Metric.KV_CACHE_GIB);
      restart();
    }
    if (!onHost) {
      if (hostGib > 0 && load.value(Metric.WEIGHTS_GIB) == hostGib) {
        load.remove(Metric.WEIGHTS_GIB);
      }
      load.add(part);
    } else if (!load.has(Metric.WEIGHTS_GIB) || load.value(Metric.WEIGHTS_GIB) == hostGib) {
      load.add(part);
      hostGib = load.value(Metric.WEIGHTS_GIB);
    }
  }

  void cache(Figure size) {
    load().add(size);
    allocated = true;
  }

  void report(LogFacts into, boolean failed) {
    if (failed && !allocated && shared == null) {
      load.figures().stream()
          .filter(figure -> figure.metric().equals(Metric.KV_CAPACITY_TOKENS))
          .forEach(
              pool -> load.put(Figure.of(POOL_ASKED, pool.stat(), pool.value(), pool.origin())));
      load.remove(Metric.KV_CAPACITY_TOKENS);
      if (load.has(POOL_ASKED)) {
        devices.values().forEach(load::add);
      }
    }
    into.putAll(merged());
  }

  private LogFacts merged() {
    devices.values().stream()
        .findFirst()
        .ifPresent(
            first -> load.settings().put(Setting.GPUS, devices.size(), Basis.LOG, first.origin()));
    if (shared == null) {
      return load;
    }
    shared.retainShared(load);
    return shared;
  }
}
