package dev.servelens.internal.fit;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.fit.model.Model;
import dev.servelens.internal.fit.model.Prediction;
import dev.servelens.internal.fit.model.Term;
import dev.servelens.internal.fit.model.Trial;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The tables of some fits. Each row names its scope and target, so that several fits share a table.
 * The prefix goes before each table's name.
 */
public record FitTables(List<FitView> views, String prefix) {
  private record Item<T>(Fitted fitted, T value) {
    Sweep sweep() {
      return fitted.sweep();
    }
  }

  /** The main table first. */
  List<Rows> all() {
    return List.of(summary(), effects(), terms(), residuals());
  }

  /** A row per candidate model; a fit with too few settings has one row, without a method. */
  Rows summary() {
    return this.<Optional<Trial>>start(
            "summary",
            "model.table.summary",
            view ->
                view.isModelled()
                    ? view.fitted().model().trials().stream().map(Optional::of).toList()
                    : List.of(Optional.empty()))
        .add(Column.text("method", "model.column.method"), item -> item.value.map(Trial::method))
        .add(
            Column.number("held_out_error", "model.column.median_error", Unit.SHARE),
            item -> item.value.map(trial -> trial.error(50)))
        .add(
            Column.number("held_out_error_mean", "model.column.mean_error", Unit.SHARE),
            item -> item.value.map(Trial::meanError))
        .add(
            Column.number("held_out_error_p90", "model.column.p90_error", Unit.SHARE),
            item -> item.value.map(trial -> trial.error(90)))
        .add(
            Column.bool("chosen", "model.column.chosen"),
            item -> item.value.map(trial -> trial.equals(item.fitted.model().chosen())))
        .add(
            Column.integer("settings", "model.column.settings").asDetail(),
            item -> item.sweep().observations().size())
        .add(Column.integer("runs", "vocab.runs").asDetail(), item -> item.sweep().runs())
        .build();
  }

  Rows effects() {
    return this.<Effect>start(
            "effects",
            "model.table.effects",
            view -> view.influences().stream().flatMap(each -> each.effects().stream()).toList())
        .add(
            Column.text("setting", "model.column.setting").asDetail(),
            item -> item.value.factor().name())
        .add(Column.text("label", "model.column.setting"), item -> Levels.name(item.value.factor()))
        .add(level("from", "model.column.from"), item -> item.value.fromLevel())
        .add(level("to", "model.column.to"), item -> item.value.toLevel())
        .add(Column.setting(Setting.CONCURRENCY), item -> held(item.value, Setting.CONCURRENCY))
        .add(
            Column.setting(Setting.REQUEST_RATE)
                .asDetail(
                    views.stream()
                        .allMatch(view -> view.sweep().factor(Setting.REQUEST_RATE).isEmpty())),
            item -> held(item.value, Setting.REQUEST_RATE))
        .add(
            Column.number("ratio", "model.column.ratio", Unit.TIMES),
            item -> item.value.ratio().value())
        .add(Column.number("low", "compare.low", Unit.TIMES), item -> item.value.ratio().low())
        .add(Column.number("high", "compare.high", Unit.TIMES), item -> item.value.ratio().high())
        .add(Column.text("verdict", "model.column.verdict"), item -> item.value.verdict())
        .add(
            Column.number("measured_ratio", "model.column.measured", Unit.TIMES).asDetail(),
            item -> item.value.ratio().measured())
        .add(
            Column.number("fitted_ratio", "model.column.fitted", Unit.TIMES).asDetail(),
            item -> item.value.ratio().fitted())
        .add(
            Column.text("held", "model.column.held").asDetail(),
            item ->
                Levels.of(
                    item.value.from(),
                    item.sweep().varying().stream()
                        .filter(name -> !item.value.factor().names().contains(name))
                        .toList()))
        .add(
            Column.text("config_a", "compare.config_a").asDetail(),
            item -> item.sweep().at(item.value.from()).map(Observation::config))
        .add(
            Column.text("config_b", "compare.config_b").asDetail(),
            item -> item.sweep().at(item.value.to()).map(Observation::config))
        .add(
            Column.text("trade_offs", "model.column.trade_offs"),
            item -> EffectWords.tradeOffs(item.value))
        .build();
  }

  Rows terms() {
    return this.<Term>start(
            "terms",
            "model.table.terms",
            view -> view.isModelled() ? view.fitted().model().terms() : List.of())
        .add(Column.text("term", "model.column.term").asDetail(), item -> item.value.name())
        .add(Column.text("label", "model.column.term"), item -> item.value.label())
        .add(
            Column.number("estimate", "model.column.estimate", Unit.NONE),
            item -> item.value.estimate())
        .add(Column.number("low", "model.column.low95", Unit.NONE), item -> item.value.low())
        .add(Column.number("high", "model.column.high95", Unit.NONE), item -> item.value.high())
        .add(
            Column.number("factor", "model.column.factor", Unit.TIMES), item -> item.value.factor())
        .build();
  }

  /** A row per distinct setting. */
  Rows residuals() {
    Rows.Builder<Item<Residual>> rows =
        start("residuals", "model.table.residuals", FitView::residuals);
    views.stream()
        .flatMap(view -> view.sweep().varying().stream())
        .distinct()
        .sorted(Setting.ORDER)
        .forEach(
            name ->
                rows.add(
                    Column.setting(name), item -> item.value.observation().inputs().get(name)));
    Unit unit = views.get(0).sweep().measure().metric().unit();
    return rows.add(Columns.CONFIG.asDetail(), item -> item.value.observation().config())
        .add(
            Column.integer("repeats", "model.column.repeats"),
            item -> item.value.observation().repeats())
        .add(
            Column.number("measured", "model.column.measured", unit),
            item -> item.value.observation().quantity())
        .add(
            Column.number("fitted", "model.column.fitted", unit),
            item -> item.value.prediction().map(Prediction::value))
        .add(
            Column.number("low", "model.column.low90", unit),
            item -> item.value.prediction().map(Prediction::low))
        .add(
            Column.number("high", "model.column.high90", unit),
            item -> item.value.prediction().map(Prediction::high))
        .add(Column.number("held_out", "model.column.held_out", unit), item -> item.value.heldOut())
        .add(
            Column.number("held_out_error", "model.column.error", Unit.CHANGE),
            item -> item.value.heldOut() / item.value.observation().value() - 1)
        .add(Columns.RUNS, item -> Columns.ids(item.value.observation().runs()))
        .build();
  }

  /** A row per point, in the order asked. */
  public static Rows predictions(List<Fitted> fits, List<Query> queries) {
    List<Forecast> forecasts = queries.stream().map(query -> Forecast.of(fits, query)).toList();
    Measure measure = fits.get(0).sweep().measure();
    Unit unit = measure.metric().unit();
    Rows.Builder<Forecast> rows =
        Rows.of(
            "predictions",
            Message.of("model.table.predictions").with("measure", Derived.label(measure)),
            forecasts);
    forecasts.stream()
        .flatMap(each -> each.shown().stream())
        .distinct()
        .sorted(Setting.ORDER)
        .forEach(name -> rows.add(Column.setting(name), each -> each.point().get(name)));
    return rows.add(
            Column.number("predicted", "model.column.predicted", unit),
            each -> each.prediction().map(Prediction::value))
        .add(
            Column.number("low", "model.column.low90", unit),
            each -> each.prediction().map(Prediction::low))
        .add(
            Column.number("high", "model.column.high90", unit),
            each -> each.prediction().map(Prediction::high))
        .add(
            Column.bool("extrapolated", "model.column.extrapolated"),
            each -> each.prediction().map(Prediction::extrapolated))
        .add(
            Column.text("outside", "model.column.outside"),
            each -> each.prediction().map(Prediction::outside))
        .add(
            Column.bool("known_to_fail", "model.column.known_to_fail")
                .asDetail(forecasts.stream().noneMatch(Forecast::knownToFail)),
            Forecast::knownToFail)
        .add(
            Column.text("method", "model.column.method").asDetail(),
            each -> each.prediction().map(Prediction::method))
        .add(
            Column.text("reason", "model.column.reason"),
            each ->
                each.prediction().isPresent()
                    ? null
                    : Message.of("model.no_prediction").with("fewest", Model.FEWEST_SETTINGS))
        .build();
  }

  private <T> Rows.Builder<Item<T>> start(
      String name, String titleKey, Function<FitView, List<T>> values) {
    List<Item<T>> items =
        views.stream()
            .flatMap(
                view -> values.apply(view).stream().map(value -> new Item<>(view.fitted(), value)))
            .toList();
    return Rows.of(prefix + name, Message.of(titleKey), items)
        .add(
            Column.text("scope", "model.column.scope").asDetail(views.size() == 1),
            item -> item.sweep().scope().label())
        .add(
            Column.text("target", "model.column.target").asDetail(),
            item -> item.sweep().measure().column());
  }

  private static Column level(String name, String labelKey) {
    return Column.of(name, Message.of(labelKey), Column.Type.SETTING, Unit.NONE);
  }

  private static Object held(Effect effect, String name) {
    return effect.factor().names().contains(name) ? Inputs.UNSET : effect.from().get(name);
  }
}
