package dev.servelens.internal.fit;

import dev.servelens.internal.fit.model.Prediction;
import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The answer to a {@link Query}.
 *
 * @param point the settings asked for, the others being those of the best measured point
 * @param shown the settings that were asked for or that vary
 * @param prediction empty when there are too few settings for a model
 */
public record Forecast(
    Inputs point, List<String> shown, Optional<Prediction> prediction, boolean knownToFail) {
  /** Amounts of which 0 makes sense. */
  private static final Set<String> MAY_BE_ZERO = Set.of(Setting.DEPTH, Setting.SPEC_TOKENS);

  private static final Set<String> SWITCHES =
      Set.of(Setting.CHUNKED_PREFILL, Setting.PREFIX_CACHING);

  /** Answers from the one fit whose model, hardware, engine and workload the query allows. */
  public static Forecast of(List<Fitted> fits, Query query) {
    Fitted fitted = choose(fits, query);
    Sweep sweep = fitted.sweep();
    Map<String, Object> given = new LinkedHashMap<>();
    query
        .values()
        .forEach(
            (name, value) -> {
              if (!value.equals(Inputs.UNSET)) {
                given.put(name, checked(sweep, name, value, query.origin()));
              } else if (sweep.factor(name).filter(Axis::hasUnset).isPresent()) {
                given.put(name, value);
              }
            });
    Inputs point = sweep.complete(sweep.best().inputs(), given);
    List<String> shown =
        Stream.concat(query.values().keySet().stream(), sweep.varying().stream())
            .filter(Setting::isValid)
            .distinct()
            .toList();
    return new Forecast(point, shown, fitted.predict(point), fitted.feasible().excludes(point));
  }

  private static Fitted choose(List<Fitted> fits, Query query) {
    Inputs asked = new Inputs(Map.of());
    for (String name : Scope.NAMES) {
      asked = asked.with(name, query.values().getOrDefault(name, Inputs.UNSET));
    }
    Inputs subject = asked;
    List<Fitted> allowed =
        fits.stream().filter(each -> each.sweep().scope().admits(subject)).toList();
    List<Fitted> modelled = allowed.stream().filter(Fitted::hasModel).toList();
    if (allowed.isEmpty() || modelled.size() > 1) {
      List<Message> scopes =
          (allowed.isEmpty() ? fits : modelled)
              .stream().map(each -> each.sweep().scope().label()).toList();
      throw new InputException(
          query.origin(),
          Message.of(allowed.isEmpty() ? "model.points.no_scope" : "model.points.several_scopes")
              .with("scopes", scopes));
    }
    return modelled.isEmpty() ? allowed.get(0) : modelled.get(0);
  }

  /**
   * The value in the form that the runs have it. A slip of the pen must not become a prediction.
   */
  private static Object checked(Sweep sweep, String name, Object value, Origin origin) {
    boolean canonical = Setting.isCanonical(name) || name.equals(Inputs.KV_CAPACITY);
    if (!canonical && sweep.observations().stream().noneMatch(each -> each.inputs().has(name))) {
      String typed = name.substring(Setting.ARG.length());
      List<String> known =
          Stream.concat(sweep.varying().stream(), Setting.CANONICAL.stream()).toList();
      Message unknown = Message.of("model.points.unknown").with("name", typed);
      throw new InputException(origin, unknown.with("nearest", Spelling.nearest(typed, known)));
    }
    if (SWITCHES.contains(name)) {
      Settings.Builder read = Settings.builder();
      EngineFlags.put(read, null, name, value, Basis.USER, origin);
      return read.build()
          .flag(name)
          .orElseThrow(() -> refusal("model.points.switch", name, value, origin));
    }
    boolean amount =
        canonical
            ? !Setting.isTextual(name)
            : sweep.factor(name).filter(Axis::isNumeric).isPresent();
    if (amount
        && !(value instanceof Number number
            && (!canonical || isPossible(name, number.doubleValue())))) {
      throw refusal("model.points.number", name, value, origin);
    }
    return value;
  }

  private static boolean isPossible(String name, double amount) {
    boolean mayBeUnlimited = Setting.partOf(name) == Setting.Part.LOAD;
    return (amount > 0 || (amount == 0 && MAY_BE_ZERO.contains(name)))
        && (mayBeUnlimited || Double.isFinite(amount));
  }

  private static InputException refusal(String key, String name, Object value, Origin origin) {
    return new InputException(
        origin, Message.of(key).with("name", name).with("value", Values.text(value)));
  }
}
