package dev.servelens.internal.formula;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.fit.FitResult;
import dev.servelens.internal.fit.Query;
import dev.servelens.internal.plot.PlotData;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.shape.Remarks;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is said of a formula's fit: how well it predicts, its terms, and the doubts about them. */
public final class FormulaReport implements FitResult {
  private final Sample sample;
  private final Learner learner;
  private final OptionalDouble penalty;
  private final Optional<Dataset> study;
  private @Nullable Regression regression;
  private @Nullable Contest contest;

  /**
   * It checks the names now and fits later, since another learner may take what this one refuses.
   *
   * @param penalty empty to choose it by held-out error
   * @param study that of the data, whose built-in model then stands beside the formula
   */
  public FormulaReport(
      PlotData data,
      ModelFormula formula,
      Learner learner,
      OptionalDouble penalty,
      Optional<Dataset> study) {
    if (penalty.isPresent()
        && !(learner.isPenalised()
            && penalty.getAsDouble() > 0
            && Double.isFinite(penalty.getAsDouble()))) {
      throw new InputException(Message.of("formula.penalty"));
    }
    if (!formula.intercept() && learner != Learner.OLS) {
      throw new InputException(Message.of("formula.intercept").with("method", learner));
    }
    this.sample = new Sample(data, formula);
    this.learner = learner;
    this.penalty = penalty;
    this.study = study;
  }

  private synchronized Regression fit() {
    if (regression == null) {
      regression = new Regression(sample, learner, penalty);
    }
    return regression;
  }

  private FormulaTables tables() {
    return new FormulaTables(fit());
  }

  private FormulaCharts charts() {
    return new FormulaCharts(fit());
  }

  @Override
  public int runs() {
    return sample.cases.size();
  }

  private synchronized Contest contest() {
    if (contest == null) {
      contest = Contest.of(fit(), study);
    }
    return contest;
  }

  @Override
  public List<Message> warnings() {
    return Stream.concat(
            fit().notes().stream(),
            study.stream().flatMap(data -> Remarks.withCautions(data).stream()))
        .toList();
  }

  /** The built-in model is fitted only for the summary. */
  @Override
  public Optional<Rows> table(String name) {
    return Optional.ofNullable(
        switch (name) {
          case "terms" -> tables().terms();
          case "effects" -> tables().effects();
          case "residuals" -> tables().residuals();
          default -> null;
        });
  }

  @Override
  public Document document() {
    Rows summary = tables().summary(contest());
    Rows terms = tables().terms();
    List<Message> warnings = warnings();
    List<Message> lead = new ArrayList<>();
    lead.add(
        Message.of(study.isPresent() ? "formula.lead" : "formula.lead.rows")
            .with("method", learner)
            .with("runs", sample.cases.size())
            .with("settings", fit().points.size()));
    for (Contest.Entrant each : contest().entrants()) {
      if (!Double.isNaN(each.error(50))) {
        lead.add(
            Message.of("formula.lead." + each.model())
                .with("error", each.error(50))
                .with("p90", each.error(90)));
      }
    }
    List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(Message.sentences(lead))));
    if (!warnings.isEmpty()) {
      blocks.add(new Block.Bullets(warnings));
    }
    blocks.add(new Block.Tabular(terms));
    blocks.add(
        new Block.Note(
            Message.of(
                learner.isTrees()
                    ? "formula.note.trees"
                    : learner.isPenalised() ? "formula.note.penalised" : "formula.note.ols")));
    blocks.add(new Block.Tabular(summary));
    blocks.add(new Block.Picture(charts().residuals().get(0)));
    return new Document(
        Message.verbatim(sample.formula.text()),
        blocks,
        List.of(),
        List.of(summary, tables().effects(), terms, tables().residuals()));
  }

  @Override
  public Document curve() {
    return shown(charts().curve().or(() -> charts().heldOut(contest())).stream().toList());
  }

  @Override
  public Document heatmap() {
    return shown(charts().heatmap().stream().toList());
  }

  @Override
  public Document heldOut() {
    return shown(charts().heldOut(contest()).stream().toList());
  }

  @Override
  public Document residuals() {
    return shown(charts().residuals());
  }

  @Override
  public Rows predictions(List<Query> queries, boolean typed) {
    return tables().predictions(queries, typed);
  }

  private Document shown(List<Chart> drawn) {
    return drawn.isEmpty()
        ? Document.of(
            Message.verbatim(sample.formula.text()), new Block.Note(Message.of("model.chart.none")))
        : new Document(
            drawn.get(0).title(),
            drawn.stream().<Block>map(Block.Picture::new).toList(),
            List.of(),
            List.of());
  }
}
