package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Percentiles;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.util.CombinatoricsUtils;

/**
 * The majority of some values that lie together, such as variants whose settings did nothing.
 *
 * @param members their positions among the values given
 * @param centre their median
 * @param noise their scatter on the log scale
 */
record Majority(List<Integer> members, double centre, Noise noise) {
  private static final double MAD_TO_SD = 1.4826;
  private static final double REACH_IN_SD = 5;

  /** Values this close to the median agree, however tight the rest happen to be. */
  private static final double LEAST_REACH = 0.01;

  /**
   * Leaves out the values more than five robust standard deviations from the median. Each one left
   * out costs half a degree of freedom, since choosing the closest values flatters the rest.
   */
  static Optional<Majority> among(double[] values, int fewest) {
    if (values.length < fewest || !LogSample.admits(values)) {
      return Optional.empty();
    }

    double reach =
        Math.max(LEAST_REACH, REACH_IN_SD * MAD_TO_SD * Percentiles.median(gaps(values)));
    return within(values, reach, fewest);
  }

  /** The values within a distance of the median on the log scale, if they are the majority. */
  static Optional<Majority> within(double[] values, double reach, int fewest) {
    if (!LogSample.admits(values)) {
      return Optional.empty();
    }
    double[] gaps = gaps(values);
    List<Integer> members =
        IntStream.range(0, values.length).filter(i -> gaps[i] <= reach).boxed().toList();
    if (members.size() < fewest || 2 * members.size() < values.length) {
      return Optional.empty();
    }
    double[] kept = members.stream().mapToDouble(i -> values[i]).toArray();
    double freedom = Math.max(1, kept.length - 1 - (values.length - kept.length) / 2.0);
    return Optional.of(
        new Majority(
            members, Percentiles.median(kept), LogSample.of(kept).noise().worthAtMost(freedom)));
  }

  private static double[] gaps(double[] values) {
    double median = Percentiles.median(values);
    return Arrays.stream(values).map(each -> Math.abs(Math.log(each / median))).toArray();
  }

  /**
   * The noise to believe, given that its members were picked for being close. Some subset of this
   * size is tight by luck, the more easily the more subsets there are.
   */
  Noise noiseAmong(int all) {
    return noise.times(
        Math.exp(
            CombinatoricsUtils.binomialCoefficientLog(all, members.size()) / (members.size() - 1)));
  }
}
