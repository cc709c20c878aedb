package dev.servelens;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.energy.EnergyReport;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.util.List;
import java.util.Optional;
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
    super(List.of(data), report::document);
    this.data = data;
    this.report = report;
  }

  static Energy of(Dataset data) {
    return new Energy(data, ServelensException.guard(() -> new EnergyReport(data)));
  }

  /** The same, with costs at this price of one GPU for an hour. */
  public Energy atPrice(double perGpuHour, String currency) {
    if (!Wishes.isPrice(perGpuHour)) {
      throw new ServelensException(
          Message.of("energy.bad_price").with("value", Values.text(perGpuHour)));
    }
    return of(data.withWishes(data.wishes().withPrice(perGpuHour, currency)));
  }

  /**
   * The same under another coverage rule: {@code budget}, {@code strict} or {@code strict_loss}.
   */
  public Energy underRule(String rule) {
    return of(data.withWishes(data.wishes().withEnergyRule(rule)));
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

  private Result shown(Optional<Chart> chart) {
    Block nothing = new Block.Paragraph(Message.of("energy.no_chart"));
    return showing(
        () -> chart.map(Document::of).orElse(Document.of(Message.of("energy.title"), nothing)));
  }
}
