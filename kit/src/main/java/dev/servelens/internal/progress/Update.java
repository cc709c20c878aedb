package dev.servelens.internal.progress;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.report.StoredTables;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Pins;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.tables.Tables;
import dev.servelens.internal.vocabulary.Message;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A study's next update: what is new in it, judged against the updates so far. */
public final class Update {
  private final Dataset study;
  private final Issue issue;
  private final News news;
  private final Ledger ledger;
  private final Steps steps;

  private Update(Dataset read, Issue issue) {
    this.study = read.withWishes(Carried.onward(read.wishes(), issue.history()));
    this.issue = issue;
    this.news = new News(study, issue.history());
    this.ledger = new Ledger(study, issue.history(), news);
    this.steps = new Steps(ledger, news, study.wishes(), issue.history());
  }

  /** Empty when the study holds nothing new, and no pin changes what stands. */
  public static Optional<Update> next(
      Dataset study, List<StoredUpdate> history, int number, Moment time) {
    Update update = new Update(study, new Issue(number, time, List.of(), history));
    return Optional.of(update)
        .filter(any -> history.isEmpty() || !update.news.isEmpty() || update.steps.isDecided());
  }

  /** The last of a history that is not empty, made anew. It keeps its number and its time. */
  public static Update amending(Dataset study, List<StoredUpdate> history, Moment time) {
    StoredUpdate last = history.get(history.size() - 1);
    return new Update(
        study.withWishes(Carried.amending(study.wishes(), last)),
        new Issue(
            last.number(),
            last.time(),
            Stream.concat(last.amended().stream(), Stream.of(time)).toList(),
            history.subList(0, history.size() - 1)));
  }

  public int number() {
    return issue.number();
  }

  public Step step() {
    return steps.judge();
  }

  public UpdateContent content() {
    Step step = step();
    List<Venture> experiments = Venture.of(step, ledger, news);
    Headline headline = new Headline(step, experiments);
    Message result = headline.without(List.of());
    Rows tracked = Tracked.rows(step, this::previous);
    Rows standing =
        StoredTables.table("standing", step.standing())
            .add(Column.text("lane", "decision.lane"), Standing::lane)
            .add(Columns.CONFIG, Standing::name)
            .build();
    Dataset others = stored(others(step, experiments), step);
    boolean hasOthers = !others.configurations().isEmpty();
    Rows head =
        StoredTables.table("update", List.of(step))
            .add(Column.integer("number", "progress.number"), each -> issue.number())
            .add(Columns.TIME, each -> issue.time())
            .add(Column.text("verdict", "compare.verdict"), Step::trend)
            .add(
                Column.text("headline", "progress.headline"),
                each ->
                    study.wishes().pins().texts(Pins.Kind.HEADLINE).stream()
                        .findFirst()
                        .orElse(result))
            .add(
                Columns.CONFIG,
                each -> each.standing().stream().findFirst().map(Standing::name).orElse(""))
            .add(Column.text("result", "progress.result"), each -> result)
            .add(
                Column.integer("experiments", "progress.experiments"),
                each -> experiments.stream().filter(Venture::isNew).count())
            .add(
                Column.text("amended", "progress.amended"),
                each -> issue.amended().stream().map(Moment::toString).toList())
            .build();
    Rows seen =
        StoredTables.table("seen", List.of(step))
            .add(StoredTables.column("new"), each -> news.prints())
            .add(StoredTables.column("said"), each -> news.wordPrints())
            .add(
                StoredTables.column("pending"),
                each -> each.open().stream().map(ledger::print).toList())
            .build();
    Rows storedHead =
        head.with(StoredTables.column("typed"), row -> Carried.typed(study.wishes()))
            .with(StoredTables.column("others"), row -> hasOthers);
    Dataset stands = stored(step.standing(), step);
    Document document =
        new UpdatePage(step, issue, study, ledger)
            .of(
                headline,
                new Story(step, experiments, news.entries()),
                tracked,
                stands,
                List.of(tracked, head, step.page().table()));
    return new UpdateContent(
        document,
        tables(stands, List.of(storedHead, standing, tracked, seen, step.page().table())),
        Optional.of(others).filter(any -> hasOthers).map(data -> tables(data, List.of())));
  }

  /** The figures that the previous update showed for what a lane is measured against. */
  private Map<String, Double> previous(Round round) {
    String config =
        ledger.earlierName(round.before().map(Standing::name).orElseGet(() -> sole(round)));
    Map<String, Double> figures = new HashMap<>();
    issue.previous().stream()
        .flatMap(update -> update.tracked().stream())
        .filter(value -> value.config().equals(config))
        .forEach(value -> figures.put(value.key(), value.value()));
    return figures;
  }

  /** Until something is measured, one server follows another in a single lane. */
  private String sole(Round round) {
    return ledger.standing().stream()
        .filter(each -> each.runs().isEmpty())
        .map(Standing::name)
        .findFirst()
        .orElse(round.after().name());
  }

  /** The configurations that were tried and do not stand, which a later update may ask for. */
  private static List<Standing> others(Step step, List<Venture> experiments) {
    Set<String> names = new HashSet<>();
    experiments.forEach(each -> each.tried().map(Standing::name).ifPresent(names::add));
    step.standing().forEach(each -> names.remove(each.name()));
    return step.view().configurations().stream()
        .filter(config -> names.contains(config.name()))
        .map(config -> Standing.of("", config))
        .toList();
  }

  /** The study's inputs give the stored paths their relative form. */
  private Dataset stored(List<Standing> configs, Step step) {
    ServerView server = new ServerView(step.view());
    return ledger.dataset(
        Stream.concat(
                study.facts(InputFile.class).stream(),
                configs.stream().flatMap(each -> each.light(server)))
            .toList(),
        study.wishes());
  }

  private static Document tables(Dataset data, List<Rows> own) {
    Stream<Rows> records =
        Stream.of("runs", "starts", "failures", "settings").map(name -> Tables.named(name, data));
    return StoredTables.of(data, Stream.concat(own.stream(), records).toList(), List.of());
  }
}
