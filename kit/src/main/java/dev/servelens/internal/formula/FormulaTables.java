package dev.servelens.internal.formula;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.fit.Query;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.shape.Expression;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tables of a formula's fit. */
record FormulaTables(Regression fit) {
  private record Step(String name, Object from, Object to, Interval change) {}

  private record Asked(Map<String, Object> point, Interval prediction, List<String> outside) {}

  /** A row for the formula and, where it has the same target, one for the built-in model. */
  Rows summary(Contest contest) {
    Function<Double, Rows.Cell<Contest.Entrant>> own =
        value -> each -> each.model().equals("formula") ? value : null;
    return Rows.of("summary", Message.of("formula.table.summary"), contest.entrants())
        .add(Column.text("model", "formula.column.model").asDetail(), Contest.Entrant::model)
        .add(
            Column.text("label", "formula.column.model"),
            each -> Message.of("formula.model." + each.model()))
        .add(Column.text("method", "model.column.method"), Contest.Entrant::method)
        .add(
            Column.number("held_out_error", "model.column.median_error", Unit.SHARE),
            each -> each.error(50))
        .add(
            Column.number("held_out_error_p90", "model.column.p90_error", Unit.SHARE),
            each -> each.error(90))
        .add(
            Column.number("held_out_rmse", "formula.column.rmse", fit.sample.target().unit()),
            Contest.Entrant::rootMeanSquare)
        .add(
            Column.number("r_squared", Message.verbatim("R²"), Unit.NONE),
            own.apply(fit.explained()))
        .add(
            Column.number("residual_sd", "formula.column.deviation", Unit.NONE).asDetail(),
            own.apply(fit.deviation()))
        .add(Column.number("penalty", "formula.column.penalty", Unit.NONE), own.apply(fit.penalty))
        .add(Column.integer("settings", "formula.column.tested"), each -> each.predicted().length)
        .add(
            Column.integer("runs", "vocab.runs").asDetail(),
            own.apply((double) fit.sample.cases.size()))
        .build();
  }

  Rows terms() {
    return Rows.of(
            "terms",
            Message.of(fit.learner.isTrees() ? "formula.table.importance" : "model.table.terms"),
            fit.coefficients())
        .add(Column.text("term", "model.column.term"), Regression.Coefficient::term)
        .add(
            Column.number("estimate", "model.column.estimate", Unit.NONE),
            Regression.Coefficient::estimate)
        .add(Column.number("low", "model.column.low95", Unit.NONE), Regression.Coefficient::low)
        .add(Column.number("high", "model.column.high95", Unit.NONE), Regression.Coefficient::high)
        .add(
            Column.number("std_error", "formula.column.error", Unit.NONE),
            Regression.Coefficient::error)
        .add(
            Column.number("p_value", "formula.column.p", Unit.NONE).asDetail(),
            Regression.Coefficient::probability)
        .add(
            Column.number("importance", "formula.column.importance", Unit.SHARE),
            Regression.Coefficient::importance)
        .build();
  }

  /**
   * Each amount from its least to its most, and each level against the first, with the rest as
   * usual.
   */
  Rows effects() {
    Sample sample = fit.sample;
    Map<String, Object> usual = sample.usual();
    List<Step> steps = new ArrayList<>();
    for (String name : sample.formula.inputs()) {
      List<Object> levels = sample.levels(name);
      for (Object to :
          levels.subList(
              fit.coding.isLevelled(name) ? 1 : Math.max(1, levels.size() - 1), levels.size())) {
        steps.add(
            new Step(
                name,
                levels.get(0),
                to,
                fit.change(moved(usual, name, levels.get(0)), moved(usual, name, to))));
      }
    }
    boolean ratios = sample.formula.isLogarithmic();
    Unit unit =
        ratios
            ? Unit.TIMES
            : sample.formula.target().equals(sample.formula.response())
                ? sample.target().unit()
                : Unit.NONE;
    DoubleUnaryOperator shown = ratios ? sample.formula::back : change -> change;
    return Rows.of("effects", Message.of("formula.table.effects"), steps)
        .add(Column.text("setting", "model.column.setting"), Step::name)
        .add(Column.exact("from", "model.column.from"), Step::from)
        .add(Column.exact("to", "model.column.to"), Step::to)
        .add(
            ratios
                ? Column.number("ratio", "model.column.ratio", unit)
                : Column.number("change", "compare.change", unit),
            step -> shown.applyAsDouble(step.change.centre()))
        .add(
            Column.number("low", "model.column.low95", unit),
            step -> shown.applyAsDouble(step.change.low()))
        .add(
            Column.number("high", "model.column.high95", unit),
            step -> shown.applyAsDouble(step.change.high()))
        .add(Column.text("held", "model.column.held"), step -> held(usual, List.of(step.name)))
        .build();
  }

  static Map<String, Object> moved(Map<String, Object> point, String name, Object value) {
    Map<String, Object> moved = new LinkedHashMap<>(point);
    moved.put(name, value);
    return moved;
  }

  /** As in "concurrency=8, tp=2", without some names. */
  static String held(Map<String, Object> point, List<String> besides) {
    return point.entrySet().stream()
        .filter(each -> !besides.contains(each.getKey()))
        .map(each -> each.getKey() + "=" + Values.text(each.getValue()))
        .collect(Collectors.joining(", "));
  }

  /** A row per run. The residual is on the scale of the formula's left side. */
  Rows residuals() {
    Sample sample = fit.sample;
    Unit unit = sample.target().unit();
    String read = sample.column(sample.formula.response().names().get(0)).name();
    IntToDoubleFunction measured =
        row -> Coding.number(sample.formula.target(), sample.cases.get(row).values());
    Rows.Builder<Integer> rows =
        Rows.of(
            "residuals",
            Message.of("model.table.residuals"),
            IntStream.range(0, sample.cases.size()).boxed().toList());
    rows.via(sample.cases::get)
        .add(Columns.RUN.asDetail(), each -> each.item().value("run"))
        .add(Columns.CONFIG.asDetail(), each -> each.item().value("config"));
    addInputs(rows.via(row -> sample.cases.get(row).values()));
    return rows.addUnlessTaken(
            Column.number("measured", "model.column.measured", unit),
            row ->
                new Quantity(
                    measured.applyAsDouble(row), unit, sample.cases.get(row).item().origins(read)))
        .addUnlessTaken(
            Column.number("fitted", "model.column.fitted", unit),
            row -> sample.formula.back(fit.fitted[row]))
        .addUnlessTaken(
            Column.number("residual", "formula.residual", Unit.NONE),
            row -> sample.cases.get(row).y() - fit.fitted[row])
        .addUnlessTaken(
            Column.number("held_out", "model.column.held_out", unit),
            row -> sample.formula.back(fit.heldOut[row]))
        .addUnlessTaken(
            Column.number("held_out_error", "model.column.error", Unit.CHANGE),
            row -> sample.formula.back(fit.heldOut[row]) / measured.applyAsDouble(row) - 1)
        .build();
  }

  private void addInputs(Rows.Builder<Map<String, Object>> rows) {
    for (String name : fit.sample.formula.inputs()) {
      Column column = fit.sample.column(name).plain();
      rows.addUnlessTaken(
          column.type() == Column.Type.TIME
              ? Column.of(name, column.label(), Column.Type.SETTING, Unit.SECONDS)
              : column,
          point -> point.get(name));
    }
  }

  /**
   * A row per point, in the order asked. What a point leaves out is as usual.
   *
   * @param strict whether a name that the formula does not use is a mistake, as it is not in a
   *     table
   */
  Rows predictions(List<Query> queries, boolean strict) {
    Column target = fit.sample.target();
    Rows.Builder<Asked> rows =
        Rows.of(
            "predictions",
            Message.of("model.table.predictions").with("measure", target.label()),
            queries.stream().map(query -> asked(query, strict)).toList());
    addInputs(rows.via(Asked::point));
    return rows.addUnlessTaken(
            Column.number("predicted", "model.column.predicted", target.unit()),
            each -> each.prediction.centre())
        .addUnlessTaken(
            Column.number("low", "model.column.low90", target.unit()),
            each -> each.prediction.low())
        .addUnlessTaken(
            Column.number("high", "model.column.high90", target.unit()),
            each -> each.prediction.high())
        .addUnlessTaken(
            Column.bool("extrapolated", "model.column.extrapolated"),
            each -> !each.outside.isEmpty())
        .addUnlessTaken(Column.text("outside", "model.column.outside"), Asked::outside)
        .build();
  }

  private Asked asked(Query query, boolean strict) {
    Sample sample = fit.sample;
    List<String> inputs = sample.formula.inputs();
    Map<String, Object> point = sample.usual();
    query
        .cells()
        .forEach(
            (typed, value) -> {
              Optional<String> name =
                  inputs.stream()
                      .filter(
                          each ->
                              each.equalsIgnoreCase(typed.strip())
                                  || sample.column(each).name().equalsIgnoreCase(typed.strip()))
                      .findFirst();
              if (name.isEmpty()
                  && (strict || !(Query.isResult(typed) || sample.data.knows(typed.strip())))) {
                throw new InputException(
                    query.origin(),
                    Message.of("formula.not_input").with("name", typed).with("names", inputs));
              }
              Object plain = Values.normalise(value);
              if (name.isPresent() && plain != null) {
                point.put(
                    name.get(),
                    point.get(name.get()) instanceof String ? Values.text(value).strip() : plain);
              }
            });
    fit.coding.requireKnown(point, query.origin());
    Optional<Expression> undefined = Coding.undefined(sample.formula, point);
    if (undefined.isPresent()) {
      throw new InputException(
          query.origin(),
          Message.of("formula.undefined")
              .with("name", undefined.get().toString())
              .with("point", held(point, List.of())));
    }
    List<String> outside =
        inputs.stream()
            .filter(
                name -> {
                  List<Object> levels = sample.levels(name);
                  return Values.compare(point.get(name), levels.get(0)) < 0
                      || Values.compare(point.get(name), levels.get(levels.size() - 1)) > 0;
                })
            .toList();
    return new Asked(point, fit.predict(point), outside);
  }
}
