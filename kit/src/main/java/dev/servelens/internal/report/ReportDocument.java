package dev.servelens.internal.report;

import dev.servelens.internal.advise.AdviceReport;
import dev.servelens.internal.check.CheckReport;
import dev.servelens.internal.check.FindingBlocks;
import dev.servelens.internal.check.WrittenTargets;
import dev.servelens.internal.compare.CompareReport;
import dev.servelens.internal.decision.DecisionPage;
import dev.servelens.internal.diagnose.FailureReport;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.energy.EnergyReport;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.evidence.Summarised;
import dev.servelens.internal.fit.FitReport;
import dev.servelens.internal.fit.Models;
import dev.servelens.internal.kv.KvReport;
import dev.servelens.internal.opening.Opening;
import dev.servelens.internal.plan.PlanReport;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.tables.DroppedRuns;
import dev.servelens.internal.tables.LoadReport;
import dev.servelens.internal.tables.RunTables;
import dev.servelens.internal.tables.Tables;
import dev.servelens.internal.tables.Timeline;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Assembles the report: the decision page, one chart, then a section for each analysis that has
 * data.
 */
final class ReportDocument {
  /** The records behind the analyses, for the workbook and {@code report.json}. */
  private static final List<String> RECORDS =
      List.of("runs", "starts", "failures", "samples", "requests", "gpu", "settings", "files");

  private ReportDocument() {}

  /** With {@code lifted}, the chart of the first screen is taken out of its section. */
  static Document of(Dataset data, List<Doubt> findings, boolean lifted) {
    // Fitting is the slowest analysis, and needs nothing from the others.
    CompletableFuture<List<Part>> modelled = CompletableFuture.supplyAsync(() -> modelParts(data));
    Part load = new LoadReport(data).part();
    Part doubts = DoubtsReport.of(findings);
    Part kv = new KvReport(data).part();
    Part compared = CompareReport.of(data);
    Part servers = ServerReport.of(data);
    Part energy = new EnergyReport(data).part();
    Part timeline = Timeline.part(data);
    Part targets = CheckReport.of(data);
    Part failures = FailureReport.of(data);
    Part loose = LooseFigures.of(data);
    Part sources = SourcesReport.of(data);
    Part dropped = DroppedRuns.part(List.of(data));
    Part model = modelled.join().get(0);
    Part advice = modelled.join().get(1);

    Part plan = PlanReport.part(data);
    Part limits = WrittenTargets.part(data);
    Opening opening = Opening.of(data);
    DecisionPage page = DecisionPage.of(data, opening);
    List<Message> answers = page.beside(opening);
    // Where a worklog is all there is, its own result outranks what its figures seem to show.
    boolean told =
        page.quotesResult()
            && (data.runs().isEmpty()
                || StudyDesign.of(data).points().stream()
                    .anyMatch(cell -> cell.source() == BenchRun.Kind.PROSE));
    int before = told ? 0 : Math.min(2, answers.size());
    // What the other analyses found is news only where the runs themselves have little to say.
    List<Message> others =
        Stream.concat(
                loose.headlines().stream().limit(told ? 0 : 2),
                Stream.of(timeline, kv, energy).flatMap(part -> part.headlines().stream().limit(1)))
            .toList();
    List<Message> headlines =
        new Headlines()
            .offer(plan.headlines(), 0)
            .offer(targets.headlines().stream().skip(1).toList(), 0)
            .offer(answers.subList(0, before), 0, 0)
            .offer(opening.losses().stream().toList(), 0)
            .offer(page.tellsFailures() ? List.of() : failures.headlines(), 0)
            .offer(told ? List.of() : opening.author().stream().toList(), 0)
            .offer(told ? List.of() : answers.subList(before, answers.size()), 0, 0, 1, 2)
            .offer(servers.headlines(), 0, 0)
            .offer(answers.size() > 1 || told ? List.of() : others, 1, 1, 1, 1)
            .chosen();
    PageDoubts doubted = PageDoubts.of(findings, page.runs(), opening, told);
    DecisionPage.Support support =
        new DecisionPage.Support(
            headlines,
            doubted.caution(),
            Stream.concat(doubted.others().stream(), sources.headlines().stream()).toList(),
            StudyDesign.of(data).isTuning() && !told ? advice.headlines() : List.of());
    List<Part> parts =
        List.of(
            load, targets, limits, plan, kv, model, advice, compared, doubts, failures, energy,
            timeline, loose, servers, dropped, sources);
    List<Section> sections = parts.stream().flatMap(part -> part.sections().stream()).toList();
    Optional<Chart> chart = chart(opening, data).or(() -> firstChart(sections));

    List<Block> lead = new ArrayList<>();
    if (!data.facts(Summarised.class).isEmpty()) {
      lead.add(new Block.Paragraph(Message.of("report.summarised")));
    }
    lead.addAll(page.blocks(support));
    dropped.headlines().stream().map(Block.Paragraph::new).forEach(lead::add);
    lead.add(SourcesReport.basis(data));
    chart.map(Block.Picture::new).ifPresent(lead::add);
    return new Document(
        Message.verbatim(data.title()),
        lead,
        sections.stream().map(section -> without(chart.filter(any -> lifted), section)).toList(),
        tables(page.table(), parts, findings, data));
  }

  /** The chart of the first answer, else of the main ladders, else of a server's log. */
  static Optional<Chart> chart(Opening opening, Dataset data) {
    return opening
        .chart()
        .or(() -> new LoadReport(data).chart())
        .or(() -> ServerReport.chart(data));
  }

  private static List<Part> modelParts(Dataset data) {
    Models models = Models.of(data);
    return List.of(FitReport.part(models), AdviceReport.part(models));
  }

  private static Optional<Chart> firstChart(List<Section> sections) {
    return sections.stream().flatMap(each -> Block.charts(each.blocks()).stream()).findFirst();
  }

  private static Section without(Optional<Chart> lifted, Section section) {
    List<Block> blocks = new ArrayList<>(section.blocks());
    lifted.map(Block.Picture::new).ifPresent(blocks::remove);
    return new Section(section.id(), section.title(), blocks);
  }

  private static List<Rows> tables(
      Rows decision, List<Part> parts, List<Doubt> findings, Dataset data) {
    List<Rows> all = new ArrayList<>();
    parts.forEach(part -> all.addAll(part.tables()));
    all.add(decision);
    all.add(FindingBlocks.table(findings));
    RECORDS.forEach(name -> all.add(Tables.named(name, data)));
    all.add(all.size() - 2, RunTables.measurementsBesideRuns(data));
    Set<String> names = new HashSet<>();
    return all.stream().filter(rows -> !rows.isEmpty() && names.add(rows.name())).toList();
  }
}
