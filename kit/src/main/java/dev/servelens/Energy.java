package dev.servelens;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.energy.EnergyReport;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import tech.tablesaw.api.Table;

/**
 * The energy that each run's GPUs drew, and what its tokens cost.
 *
 * <pre>{@code
 * var energy = Servelens.read("data/h200-token-budget").energy().atPrice(3.5, "USD");
 * energy.byLoad();
 * }</pre>
 */
public final class Energy extends Result {
  private final Dataset data;
  private final EnergyReport report;

  private Energy(Dataset data, EnergyReport report) {
    super(report::document);
    this.data = data;
    this.report = report;
  }

  static Energy of(Dataset data) {
    return new Energy(data, ServelensException.guard(() -> new EnergyReport(data)));
  }

  /** The same, with costs at this price of one GPU for an hour. */
  public Energy atPrice(double perGpuHour, String currency) {
    return wishing(
        ServelensException.guard(
            () -> {
              if (!(perGpuHour >= 0 && Double.isFinite(perGpuHour))) {
                throw new InputException(
                    Message.of("energy.bad_price").with("value", Values.text(perGpuHour)));
              }
              return OptionalDouble.of(perGpuHour);
            }),
        currency,
        Optional.empty());
  }

  /**
   * The same under another coverage rule: {@code budget}, {@code strict} or {@code strict_loss}.
   */
  public Energy underRule(String rule) {
    return wishing(OptionalDouble.empty(), "", Optional.of(Stated.typed(rule)));
  }

  /** A row per run: whether the samples cover it, its energy and the error bound. */
  public Table runs() {
    return table("energy");
  }

  /** A row per configuration and load: the median power, joules per token and cost. */
  public Table byLoad() {
    return table("efficiency");
  }

  /** A row per GPU and run, with its samples and gaps. */
  public Table devices() {
    return table("energy_devices");
  }

  /** Joules per output token against the load. */
  public Result chart() {
    return shown(report.energyChart());
  }

  /** The cost of a million output tokens against the load. */
  public Result costChart() {
    return shown(report.costChart());
  }

  /** Each GPU's power against time. */
  public Result powerChart() {
    return shown(report.powerChart());
  }

  private Energy wishing(OptionalDouble price, String currency, Optional<Stated> rule) {
    Wishes wishes =
        new Wishes(
            List.of(), Map.of(), Map.of(), Optional.empty(), price, currency, rule, List.of());
    return of(Dataset.of(data.title(), wishes.over(data.wishes()), data.facts()));
  }

  private static Result shown(Optional<Chart> chart) {
    Block nothing = new Block.Paragraph(Message.of("energy.no_chart"));
    return new Result(
        chart
            .map(Document::of)
            .orElse(
                new Document(Message.of("energy.title"), List.of(nothing), List.of(), List.of())));
  }
}
