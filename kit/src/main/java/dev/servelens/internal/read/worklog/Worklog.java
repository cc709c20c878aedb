package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.worklog.grammar.Grammar;
import dev.servelens.internal.read.worklog.grammar.Lexicon;
import dev.servelens.internal.read.worklog.grammar.Stretch;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.LostJobs;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Lines;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads one worklog into figures, runs, starts, timeline entries and findings. */
final class Worklog {
  private static final String FORMAT = "worklog";

  private static final Pattern WORKING =
      Pattern.compile(
          "=[ (]*+\\d[\\d.,) ]*+(?:[-+*/×÷x][ (]*+\\d[\\d.,) ]*+){1,12}+(?=[=≈] *+\\d)");

  /** Converters to Markdown escape the point of 4.78, lest it begin a list. */
  private static final Pattern ESCAPED_POINT = Pattern.compile("\\\\(?<=\\d.)\\.(?=\\d)");

  private Worklog() {}

  /** Names no format when the text has nothing of its own, so that the next reader is tried. */
  static void read(Source source, String text, ReadOptions options, Sink sink) throws IOException {
    read(source, text, 0, options, sink);
  }

  /** Numbers its starts after so many, and returns how many ids of runs it has used up. */
  static int read(Source source, String text, int startsBefore, ReadOptions options, Sink sink)
      throws IOException {
    WorklogText page =
        new WorklogText(
            source.name(), Lines.withoutControls(ESCAPED_POINT.matcher(text).replaceAll(".")));
    dropCutRow(page, sink);
    Pasted pasted = new Pasted(source, page, options);
    dropWorkings(page);
    Sink tables = new Sink();
    List<Statement> statements =
        Scopes.read(page, new Results(source, options, tables, Results.Medium.TEXT));
    List<Written> written = Written.all(page, statements);
    Optional<LostJobs> lost =
        new Tallies(page, statements, new Grammar(page, Lexicon.with(options.aliases()))).first();
    List<Start> starts =
        pasted.withoutRetold(WrittenStarts.of(page, statements, written, lost, startsBefore));
    Announcements announced = new Announcements(page, statements);
    List<TimelineEntry> timeline =
        Entries.of(page, source.fileName(), statements, starts, announced);
    boolean dated = timeline.stream().filter(entry -> entry.date() != null).count() > 1;
    if (written.isEmpty()
        && starts.isEmpty()
        && lost.isEmpty()
        && !dated
        && tables.facts().isEmpty()
        && !pasted.isAny()) {
      return 0;
    }
    sink.format(FORMAT);
    tables.facts().forEach(sink::add);
    tables.notes().forEach(sink::damaged);
    Sink found = new Sink();
    pasted.addTo(found, statements);
    Experiments experiments =
        new Experiments(
            source,
            page,
            pasted.runs(),
            written.stream().filter(one -> !pasted.isLogged(one)).toList(),
            statements,
            new Echoes(pasted.figures(), written));
    for (Written one : written) {
      found.add(
          new Measurement(
              one.figure(), one.claim().role(), one.settings(), experiments.runOf(one)));
    }
    Map<Map<String, Object>, List<Start>> servers =
        starts.stream()
            .filter(start -> start.outcome() != Start.Outcome.FAILED)
            .collect(Collectors.groupingBy(start -> start.settings().values()));
    experiments
        .facts()
        .forEach(fact -> found.add(fact instanceof BenchRun run ? linked(run, servers) : fact));
    found.formats().forEach(sink::format);
    // A diary's rounds build on each other, so a flag that one brought in stays.
    (dated ? found.facts() : compared(found, page, statements)).forEach(sink::add);
    starts.forEach(sink::add);
    pasted
        .starts(starts.stream().mapToInt(Start::number).max().orElse(startsBefore))
        .forEach(sink::add);
    timeline.forEach(sink::add);
    lost.ifPresent(sink::add);
    StatedLimits.of(page, statements).forEach(sink::add);
    boolean diary =
        statements.stream()
                .filter(
                    one -> one.form() == Statement.Form.HEADING && Entries.isDated(one.section()))
                .count()
            > 1;
    new Quotes(page, statements, announced, diary).of(lost.isPresent()).forEach(sink::add);
    // What a diary concluded one day it may overturn the next.
    if (!dated) {
      Conclusions.of(page, statements).forEach(sink::add);
    }
    statements.forEach(statement -> Arithmetic.check(statement.parsed()).forEach(sink::add));
    return pasted.runs() + experiments.runs();
  }

  /** The facts, with what only the runs' names tell of their settings. */
  private static List<Fact> compared(Sink found, WorklogText page, List<Statement> statements) {
    String title =
        statements.stream()
            .findFirst()
            .filter(one -> one.form() == Statement.Form.HEADING)
            .map(one -> one.section().title)
            .orElse("");
    Iterator<BenchRun> runs =
        Platforms.given(VariedFlags.settled(found.facts(BenchRun.class), title), page).iterator();
    return found.facts().stream()
        .map(fact -> fact instanceof BenchRun ? runs.next() : fact)
        .toList();
  }

  /** A last row that lacks the closing bar of the row above it may end inside a number. */
  private static void dropCutRow(WorklogText page, Sink sink) {
    if (page.lines() < 2 || page.line(page.lines()).end() < page.length()) {
      return;
    }
    Stretch last = page.line(page.lines());
    String text = page.written(last).strip();
    if (text.startsWith("|")
        && !text.endsWith("|")
        && page.written(page.line(page.lines() - 1)).strip().endsWith("|")) {
      sink.damaged(page.origin(last.start()), Message.of("bench.row_cut_off"));
      page.blank(last);
    }
  }

  /** Of "speed = 200 / 4.1 = 48.8" only the outcome is a speed. */
  private static void dropWorkings(WorklogText page) {
    WORKING
        .matcher(page.plain(new Stretch(0, page.length())))
        .results()
        .forEach(found -> page.blank(new Stretch(found.start(), found.end())));
  }

  /** A run was served by the one start that the text gives the same server settings. */
  private static BenchRun linked(BenchRun run, Map<Map<String, Object>, List<Start>> servers) {
    List<Start> same =
        servers.getOrDefault(run.settings().only(Setting.Part.SERVER).values(), List.of());
    return same.size() == 1
        ? run.withLink(
            new BenchRun.Link(
                run.origin().file(), same.get(0).number(), BenchRun.LinkedBy.SAME_FILE))
        : run;
  }
}
