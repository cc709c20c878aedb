package dev.servelens.internal.progress;

import dev.servelens.internal.advise.AdviceReport;
import dev.servelens.internal.check.CheckReport;
import dev.servelens.internal.decision.Choice;
import dev.servelens.internal.decision.DecisionPage;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.fit.Models;
import dev.servelens.internal.opening.Phrases;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Quote;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.report.DoubtsReport;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Pins;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.tables.Findings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An update as people read it: its result, the decision page, and then the details. */
final class UpdatePage {
  private static final int MOST_BULLETS = 12;
  private static final List<String> ENGINE =
      List.of(Setting.ENGINE, Setting.ENGINE_VERSION, Setting.MODEL, Setting.HARDWARE);
  private static final List<String> POOL = List.of(Setting.KV_CACHE_DTYPE, Setting.BLOCK_SIZE);

  private final Step step;
  private final Issue issue;
  private final Dataset study;
  private final List<BenchRun> fresh;
  private final LocalClock clock;

  UpdatePage(Step step, Issue issue, Dataset study, Ledger ledger) {
    this.step = step;
    this.issue = issue;
    this.study = study;
    this.fresh =
        Stream.concat(step.view().runs().stream(), step.open().stream())
            .filter(ledger::isNew)
            .toList();
    this.clock = LocalClock.of(study.wishes());
  }

  /** {@code stands} holds the standing configurations alone. */
  Document of(Headline headline, Story story, Rows tracked, Dataset stands, List<Rows> tables) {
    Set<String> ids = fresh.stream().map(BenchRun::id).collect(Collectors.toSet());
    List<Message> doubts =
        DoubtsReport.headlines(
            Findings.of(study),
            each -> !each.code().equals("failed_run") && !Collections.disjoint(ids, each.runs()));
    List<Message> next = new ArrayList<>(story.authorsPlans());
    next.addAll(story.openEnds());
    if (next.isEmpty() && StudyDesign.of(study).isTuning()) {
      AdviceReport.part(Models.of(study)).headlines().stream().limit(1).forEach(next::add);
    }
    List<Section> sections = new ArrayList<>();
    if (!tracked.isEmpty()) {
      List<Block> blocks =
          List.of(new Block.Tabular(tracked), new Block.Note(Message.of("progress.method")));
      sections.add(new Section("tracked", tracked.title(), blocks));
    }
    List<Message> found = new ArrayList<>(story.found());
    doubts.forEach(doubt -> found.add(Message.of("progress.doubt").with("finding", doubt)));
    bullets("found", found).ifPresent(sections::add);
    List<Message> tried = story.tried();
    bullets(
            "tried",
            tried,
            new Block.Note(Message.of("progress.counting").with("count", tried.size())))
        .ifPresent(sections::add);
    bullets("lost", story.didNotWork()).ifPresent(sections::add);
    bullets("next", next).ifPresent(sections::add);
    CheckReport.targets(stands).ifPresent(sections::add);
    bullets("standing", step.standing().stream().flatMap(each -> state(each).stream()).toList())
        .ifPresent(sections::add);
    boolean plansQuoted =
        step.view().facts(Quote.class).stream().anyMatch(quote -> quote.kind() == Quote.Kind.NEXT);
    return new Document(
        Message.of("progress.title").with("number", issue.number()).with("study", study.title()),
        lead(
            headline,
            new DecisionPage.Support(List.of(), doubts, plansQuoted ? story.openEnds() : next)),
        sections,
        tables);
  }

  /** The author's headline, ours, and the decision page. */
  private List<Block> lead(Headline headline, DecisionPage.Support support) {
    List<Block> page = new ArrayList<>(step.page().blocks(support));
    List<Block> lead = new ArrayList<>();
    for (Message text : study.wishes().pins().texts(Pins.Kind.HEADLINE)) {
      Block banner = new Block.Banner(Tone.NEUTRAL, text);
      page.remove(banner);
      lead.add(banner);
    }
    List<Choice> shown = step.page().choices();
    Message result = headline.without(shown);
    lead.add(
        lead.isEmpty()
            ? new Block.Banner(step.trend().tone(), result)
            : new Block.Paragraph(result));
    if (shown.isEmpty() && issue.previous().isPresent() && !step.page().tellsFailures()) {
      page.replaceAll(this::withoutRivals);
    }
    step.attempts().stream()
        .filter(attempt -> !shown.isEmpty() && attempt.choice().equals(Optional.of(shown.get(0))))
        .flatMap(attempt -> new ExperimentWords(step).costElsewhere(attempt).stream())
        .forEach(cost -> page.replaceAll(block -> withCost(block, cost, shown.get(0))));
    lead.addAll(page);
    lead.add(new Block.Note(when()));
    if (!issue.amended().isEmpty()) {
      lead.add(new Block.Link(Message.of("progress.earlier"), Issue.EARLIER + "/update.html"));
    }
    lead.add(new Block.Link(Message.of("progress.raw"), StoredUpdate.JSON));
    lead.add(new Block.Link(Message.of("progress.all"), "../index.html"));
    return lead;
  }

  /** The page speaks of one load, so that it would call a candidate free that loses at another. */
  private static Block withCost(Block block, Message cost, Choice choice) {
    if (block instanceof Block.Labelled entry
        && entry.label().key().equals("decision.label.cost")) {
      Stream<Message> there =
          entry.items().stream().filter(any -> !choice.balance().losses().isEmpty());
      return new Block.Labelled(entry.label(), Stream.concat(there, Stream.of(cost)).toList());
    }
    return block;
  }

  /** With no candidate, the question is what changed, and the answer to keep what stands. */
  private Block withoutRivals(Block block) {
    boolean asked = study.wishes().pins().value(Pins.Kind.QUESTION).isPresent();
    if (!asked
        && block instanceof Block.Labelled entry
        && entry.label().key().equals("decision.label.question")) {
      Message question =
          Message.of("progress.ask").with("number", issue.previous().orElseThrow().number());
      return new Block.Labelled(entry.label(), List.of(question));
    }
    if (block instanceof Block.Banner banner
        && banner.text().key().startsWith("decision.say.")
        && !step.rounds().isEmpty()) {
      boolean slower = step.trend() == Trend.REGRESSION;
      return new Block.Banner(
          slower ? Tone.WARN : Tone.NEUTRAL,
          Message.of(slower ? "progress.say.look" : "progress.say.keep")
              .with(
                  "configs",
                  step.standing().stream()
                      .limit(slower ? 1 : Long.MAX_VALUE)
                      .map(Standing::name)
                      .toList()));
    }
    return block;
  }

  private Message when() {
    List<Message> clauses = new ArrayList<>();
    clauses.add(Message.of("progress.when").with("time", clock.text(issue.time())));
    issue.amended().stream()
        .reduce((earlier, later) -> later)
        .ifPresent(
            time ->
                clauses.add(Message.of("progress.when.amended").with("time", clock.text(time))));
    fresh.stream()
        .flatMap(run -> run.time().stream())
        .filter(moment -> moment.clock() == Moment.Clock.ABSOLUTE)
        .max(Comparator.naturalOrder())
        .ifPresent(
            time ->
                clauses.add(Message.of("progress.when.measured").with("time", clock.text(time))));
    issue
        .previous()
        .ifPresent(
            update ->
                clauses.add(
                    Message.of("progress.when.previous")
                        .with("number", update.number())
                        .with("time", clock.text(update.time()))));
    return Message.sentences(clauses);
  }

  private static List<Message> state(Standing standing) {
    Settings server = standing.settings();
    Settings serving =
        server.only(
            name -> Setting.isCanonical(name) && !ENGINE.contains(name) && !POOL.contains(name));
    List<Message> state = new ArrayList<>();
    state.add(labelled("serving", Stream.of(Phrases.code(standing.name())), serving));
    if (!server.only(ENGINE::contains).isEmpty()) {
      state.add(labelled("engine", Stream.empty(), server.only(ENGINE::contains)));
    }
    Optional<Quantity> tokens = standing.kvCapacity();
    if (tokens.isPresent() || !server.only(POOL::contains).isEmpty()) {
      state.add(labelled("pool", tokens.stream(), server.only(POOL::contains)));
    }
    List<Settings> workloads =
        standing.runs().stream().map(run -> run.settings().only(Setting.Part.WORKLOAD)).toList();
    if (!workloads.isEmpty()
        && Settings.varying(workloads).isEmpty()
        && !workloads.get(0).isEmpty()) {
      state.add(labelled("workload", Stream.empty(), workloads.get(0)));
    }
    return standing.lane().isEmpty()
        ? state
        : List.of(
            Message.of("progress.state.lane").with("lane", standing.lane()).with("clauses", state));
  }

  private static Message labelled(String what, Stream<?> first, Settings settings) {
    List<Object> items = new ArrayList<>(first.toList());
    for (String name : settings.names()) {
      Message setting = Message.of("progress.setting").with("name", Setting.label(name));
      items.add(setting.with("value", settings.text(name).orElse("")));
    }
    return Message.of("progress.state." + what).with("items", items);
  }

  private static Optional<Section> bullets(String id, List<Message> items, Block... after) {
    List<Block> blocks =
        new ArrayList<>(
            List.of(new Block.Bullets(items.subList(0, Math.min(items.size(), MOST_BULLETS)))));
    if (items.size() > MOST_BULLETS) {
      blocks.add(
          new Block.Details(
              Message.of("progress.more").with("count", items.size() - MOST_BULLETS),
              new Block.Bullets(items.subList(MOST_BULLETS, items.size()))));
    }
    blocks.addAll(List.of(after));
    return items.isEmpty()
        ? Optional.empty()
        : Optional.of(new Section(id, Message.of("progress.section." + id), blocks));
  }
}
