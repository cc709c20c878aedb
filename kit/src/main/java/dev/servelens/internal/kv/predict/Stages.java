package dev.servelens.internal.kv.predict;

import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Splits a model's layers over pipeline stages. */
final class Stages {
  private Stages() {}

  /**
   * vLLM gives the layers left over to the stages before the last, and SGLang to the last ones.
   *
   * @param spareLast whether it is vLLM's way
   */
  static List<List<Layer>> split(List<Layer> layers, int stages, boolean spareLast) {
    int end = spareLast ? stages - 1 : stages;
    List<List<Layer>> split = new ArrayList<>();
    int from = 0;
    for (int stage = 0; stage < stages; stage++) {
      boolean longer = stage < end && stage >= end - layers.size() % stages;
      int to = from + layers.size() / stages + (longer ? 1 : 0);
      split.add(new ArrayList<>(layers.subList(from, to)));
      from = to;
    }
    return split;
  }

  /** The full-attention layers that speculative decoding adds to the last stage. */
  static long draftLayers(ModelShape shape, Deployment server) {
    if (server.has(Knob.DRAFT_LAYERS) || server.count(Knob.SPEC_TOKENS, 0) == 0) {
      return Math.min(server.count(Knob.DRAFT_LAYERS, 0), shape.layers().size());
    }
    if (shape.predictorLayers() == 0) {
      throw new NoFormula(Message.of("kv.decline.draft"));
    }
    return Math.min(shape.predictorLayers(), shape.layers().size());
  }

  /** The bytes of one token in each stage, from those in one layer of each kind. */
  static double[] bytes(List<List<Layer>> stages, double full, double sliding) {
    return stages.stream()
        .mapToDouble(
            stage ->
                Collections.frequency(stage, Layer.FULL) * full
                    + Collections.frequency(stage, Layer.SLIDING) * sliding)
        .toArray();
  }
}
