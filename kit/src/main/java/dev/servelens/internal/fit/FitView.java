package dev.servelens.internal.fit;

import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.fit.model.Model;
import dev.servelens.internal.vocabulary.Message;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** One fit with what its sentences, tables and charts share. */
record FitView(Fitted fitted, List<Influence> influences, List<Residual> residuals) {

  static FitView of(Fitted fitted) {
    List<Observation> observations = fitted.sweep().observations();
    if (!fitted.hasModel()) {
      return new FitView(
          fitted,
          List.of(),
          observations.stream()
              .map(each -> new Residual(each, Optional.empty(), Double.NaN))
              .toList());
    }
    Model model = fitted.model();
    IdentityHashMap<Observation, Double> heldOut = new IdentityHashMap<>();
    List<Observation> tested = model.sweep().observations();
    for (int i = 0; i < tested.size(); i++) {
      heldOut.put(tested.get(i), tested.get(i).value() * model.chosen().ratio(i));
    }
    List<Residual> residuals =
        observations.stream()
            .map(
                each ->
                    new Residual(
                        each,
                        Optional.of(model.predict(each.inputs())),
                        heldOut.getOrDefault(each, Double.NaN)))
            .toList();
    return new FitView(fitted, Influences.of(fitted), residuals);
  }

  Sweep sweep() {
    return fitted.sweep();
  }

  boolean isModelled() {
    return fitted.hasModel();
  }

  /** The name of what is fitted. */
  Message measure() {
    return sweep().scope().isLog()
        ? Message.of("model.log.speed")
        : Derived.label(sweep().measure());
  }

  /** A setting's name; a server log knows running requests and not concurrency. */
  Message label(Axis factor) {
    return sweep().scope().isLog() ? Message.of("model.log.running") : Levels.name(factor);
  }
}
