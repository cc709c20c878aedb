package dev.servelens.internal.kv.predict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * vLLM deals the layers of each kind into groups of one size, and a block spans one group.
 *
 * @param full the number of groups of full-attention layers
 * @param other the number of groups of sliding or recurrent layers
 * @param widths for each stage, the layers of its largest group: the pages that one block takes
 */
record VllmGroups(int full, int other, List<Integer> widths) {
  /**
   * Groups the layers.
   *
   * @param evenEnough below this ratio of the two kinds' counts, the smaller is padded
   */
  static VllmGroups of(List<List<Layer>> stages, Layer otherKind, double evenEnough) {
    int fullLayers = count(stages, Layer.FULL);
    int otherLayers = count(stages, otherKind);
    int fewer = Math.min(fullLayers, otherLayers);
    int more = Math.max(fullLayers, otherLayers);
    int size = fewer == 0 || more < evenEnough * fewer ? more : fewer;
    int full = groups(fullLayers, size);
    int other = groups(otherLayers, size);
    List<Integer> widths = new ArrayList<>();
    for (List<Layer> stage : stages) {
      int ofFull = groups(Collections.frequency(stage, Layer.FULL), full);
      widths.add(Math.max(ofFull, groups(Collections.frequency(stage, otherKind), other)));
    }
    return new VllmGroups(full, other, widths);
  }

  private static int count(List<List<Layer>> stages, Layer kind) {
    return stages.stream().mapToInt(stage -> Collections.frequency(stage, kind)).sum();
  }

  private static int groups(int layers, int size) {
    return layers == 0 ? 0 : (layers + size - 1) / size;
  }
}
