package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Start;
import org.jspecify.annotations.Nullable;

/** How many of a model's layers llama.cpp or Ollama put on the GPUs. */
final class Placement {
  /** {@code all} is NaN where the line only says that there is no GPU. */
  private record Split(double onGpu, double all, Hit line) {
    double share() {
      return onGpu == 0 ? 0 : onGpu / all;
    }
  }

  private @Nullable Split latest;
  private @Nullable Split planned;
  private @Nullable Split worst;
  private @Nullable Hit noGpu;

  /** Ollama's estimate, which stands unless the load that follows says otherwise. */
  void planned(double onGpu, double all, Hit line) {
    keep(planned);
    planned = new Split(onGpu, all, line);
  }

  /** Ollama loads one model after another, whereas llama.cpp's earlier loads were trials. */
  void loaded(double onGpu, double all, Hit line, boolean oneOfMany) {
    if (oneOfMany) {
      keep(latest);
    }
    planned = null;
    latest = new Split(onGpu, all, line);
  }

  void noGpu(Hit line) {
    noGpu = line;
  }

  /** Without a device llama.cpp counts the layers that were asked for as offloaded all the same. */
  void allOnHost() {
    if (latest != null) {
      latest = new Split(0, latest.all, latest.line);
    }
  }

  private void keep(@Nullable Split split) {
    if (split != null && split.all > 0 && (worst == null || split.share() <= worst.share())) {
      worst = split;
    }
  }

  /** Of several models, the one with the least on the GPUs. */
  void report(LogFacts into) {
    keep(planned);
    keep(latest);
    if (worst != null) {
      into.put(worst.line.figure(Start.GPU_LAYERS, worst.onGpu));
      into.put(worst.line.figure(Start.LAYERS, worst.all));
    } else if (noGpu != null) {
      into.put(noGpu.figure(Start.GPU_LAYERS, 0));
    }
  }
}
