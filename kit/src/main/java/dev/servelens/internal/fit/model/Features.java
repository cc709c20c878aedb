package dev.servelens.internal.fit.model;

import dev.servelens.internal.fit.Axis;
import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Levels;
import dev.servelens.internal.fit.Observation;
import dev.servelens.internal.fit.Sweep;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Turns a sweep's factors into numbers: logarithms of amounts, and a switch for each other level.
 */
final class Features {
  /** More features than this cannot be learnt from a sweep; the vocabulary's own come first. */
  private static final int MOST = 24;

  private static final int MOST_LEVELS = 8;
  private static final Set<String> PHYSICAL =
      Set.of(
          Setting.CONCURRENCY,
          Setting.MAX_NUM_SEQS,
          Setting.REQUEST_RATE,
          Setting.INPUT_LEN,
          Setting.OUTPUT_LEN,
          Setting.DEPTH,
          Setting.MAX_NUM_BATCHED_TOKENS);

  private final List<Observation> observations;
  private final List<Feature> all = new ArrayList<>();

  Features(Sweep sweep) {
    observations = sweep.observations();
    boolean batched =
        observations.stream().allMatch(each -> Double.isFinite(each.inputs().effectiveBatch()));
    if (batched) {
      add(
          "log(effective_batch)",
          Message.of("model.term.batch"),
          Feature.Role.BATCH,
          false,
          Features::logBatch);
    }
    for (Axis factor : sweep.factors()) {
      boolean limitsBatch =
          factor.name().equals(Setting.CONCURRENCY) || factor.name().equals(Setting.MAX_NUM_SEQS);
      if (batched && limitsBatch && factor.isNumeric() && !factor.hasUnset()) {
        addExcess(factor);
      } else if (factor.isNumeric()) {
        addAmount(factor);
      } else {
        addLevels(factor);
      }
    }
  }

  List<Feature> all() {
    return all;
  }

  double[] standardised(Inputs inputs) {
    double[] row = new double[all.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = all.get(i).standardised(inputs);
    }
    return row;
  }

  private static double logBatch(Inputs inputs) {
    return Math.log(Math.min(inputs.effectiveBatch(), Work.MOST_IN_FLIGHT));
  }

  private void addExcess(Axis factor) {
    String name = factor.name();
    Message label = Message.of("model.term.excess").with("setting", Setting.label(name));
    ToDoubleFunction<Inputs> limit =
        inputs -> factor.position(inputs.positive(name, Double.POSITIVE_INFINITY));
    ToDoubleFunction<Inputs> excess =
        inputs -> Math.max(0, limit.applyAsDouble(inputs) - logBatch(inputs));
    add("log(" + name + "/effective_batch)", label, Feature.Role.EXCESS, false, excess);
  }

  /**
   * An unknown amount stands at the middle level, and a switch of its own takes up the difference.
   */
  private void addAmount(Axis factor) {
    String name = factor.name();
    double middle = factor.number(factor.known().size() / 2);
    Feature.Role role = PHYSICAL.contains(name) ? Feature.Role.PHYSICAL : Feature.Role.OTHER;
    ToDoubleFunction<Inputs> amount =
        inputs -> factor.position(inputs.get(name) instanceof Number n ? n.doubleValue() : middle);
    add("log(" + name + ")", Setting.label(name), role, false, amount);
    if (factor.hasUnset()) {
      addSwitch(factor, Inputs.UNSET);
    }
  }

  /** The commonest level is the base; for a true or false setting, false is. */
  private void addLevels(Axis factor) {
    Map<Object, Integer> counts = new HashMap<>();
    observations.forEach(each -> counts.merge(each.inputs().get(factor.name()), 1, Integer::sum));
    factor.levels().stream()
        .filter(counts::containsKey)
        .sorted(
            Comparator.comparing((Object level) -> !level.equals(false))
                .thenComparing(level -> -counts.getOrDefault(level, 0)))
        .skip(1)
        .limit(MOST_LEVELS)
        .forEach(level -> addSwitch(factor, level));
  }

  private void addSwitch(Axis factor, Object level) {
    String name = factor.name();
    ToDoubleFunction<Inputs> isSet = inputs -> inputs.get(name).equals(level) ? 1 : 0;
    add(
        name + "=" + Values.text(level),
        Levels.named(name, level),
        Feature.Role.OTHER,
        true,
        isSet);
  }

  private void add(
      String name,
      Message label,
      Feature.Role role,
      boolean isSwitch,
      ToDoubleFunction<Inputs> raw) {
    double sum = 0;
    double squares = 0;
    for (Observation observation : observations) {
      double value = raw.applyAsDouble(observation.inputs());
      sum += value;
      squares += value * value;
    }
    double mean = sum / observations.size();
    double variance = squares / observations.size() - mean * mean;
    if (variance > 1e-10 && all.size() < MOST) {
      all.add(new Feature(name, label, role, isSwitch, raw, mean, Math.sqrt(variance)));
    }
  }
}
