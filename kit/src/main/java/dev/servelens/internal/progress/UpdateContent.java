package dev.servelens.internal.progress;

import dev.servelens.internal.advise.AdviceReport;
import dev.servelens.internal.check.CheckReport;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.fit.Models;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.report.StoredTables;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Facts;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.tables.Findings;
import dev.servelens.internal.tables.Tables;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * All that an update's files are made from.
 *
 * @param document what people read
 * @param stored the tables of {@code update.json}
 */
public record UpdateContent(Document document, Document stored) {
  /** The name of the file that holds {@link #stored}. */
  public static final String JSON = "update.json";

  private static final int MOST_BULLETS = 12;
  private static final List<String> RECORDS = List.of("runs", "starts", "failures", "settings");
  private static final List<String> ENGINE =
      List.of(Setting.ENGINE, Setting.ENGINE_VERSION, Setting.MODEL, Setting.HARDWARE);
  private static final List<String> POOL = List.of(Setting.KV_CACHE_DTYPE, Setting.BLOCK_SIZE);

  /** The update that follows those of the history. */
  public static UpdateContent of(
      Step step, Dataset data, List<StoredUpdate> history, int number, Moment time) {
    Dataset standing =
        Dataset.of(step.standing().name(), data.wishes(), withInputs(step.standing(), data));
    List<Doubt> findings = Findings.of(data);
    Story story = new Story(step, data);
    Rows tracked =
        Tracked.rows(
            step,
            standing,
            history.isEmpty() ? List.of() : history.get(history.size() - 1).tracked());
    Rows head =
        StoredTables.table("update", List.of(step))
            .add(Column.integer("number", "progress.number"), each -> number)
            .add(Columns.TIME, each -> time)
            .add(Column.text("verdict", "compare.verdict"), Step::trend)
            .add(Column.text("headline", "progress.headline"), each -> story.headline())
            .add(Columns.CONFIG, each -> each.standing().name())
            .build();

    List<Section> sections = new ArrayList<>();
    if (!tracked.isEmpty()) {
      sections.add(
          new Section(
              "tracked",
              tracked.title(),
              List.of(new Block.Tabular(tracked), new Block.Note(Message.of("progress.method")))));
    }
    List<Message> advice =
        AdviceReport.part(Models.of(data)).headlines().stream().limit(1).toList();
    bullets("found", story.found(findings)).ifPresent(sections::add);
    bullets("tried", story.tried()).ifPresent(sections::add);
    bullets("lost", story.didNotWork()).ifPresent(sections::add);
    bullets("next", story.next(advice)).ifPresent(sections::add);
    CheckReport.targets(standing).ifPresent(sections::add);

    Document document =
        new Document(
            Message.of("progress.title").with("number", number).with("study", data.title()),
            List.of(
                new Block.Banner(step.trend().tone(), story.headline()),
                new Block.Bullets(state(step, standing, time)),
                new Block.Link(Message.of("progress.raw"), JSON),
                new Block.Link(Message.of("progress.all"), "../index.html")),
            sections,
            List.of(tracked, head));

    List<Rows> stored = new ArrayList<>(List.of(head, tracked, seen(step)));
    RECORDS.forEach(name -> stored.add(Tables.named(name, standing)));
    return new UpdateContent(document, StoredTables.of(standing, stored, List.of()));
  }

  /** This content as it may be passed on, with the same placeholders in every file. */
  public UpdateContent shared(UnaryOperator<Document> redaction) {
    return new UpdateContent(redaction.apply(document), redaction.apply(stored));
  }

  /** Its inputs give the stored paths their relative form. */
  private static List<Fact> withInputs(Standing standing, Dataset data) {
    return Stream.concat(data.facts(InputFile.class).stream(), standing.facts().stream()).toList();
  }

  private static Rows seen(Step step) {
    return StoredTables.table("seen", List.of(step))
        .add(StoredTables.column("new"), Step::seen)
        .add(StoredTables.column("pending"), Step::pending)
        .build();
  }

  private static List<Message> state(Step step, Dataset standing, Moment time) {
    Optional<Moment> measured =
        Facts.of(BenchRun.class, step.news()).stream()
            .flatMap(run -> run.time().stream())
            .filter(moment -> moment.clock() == Moment.Clock.ABSOLUTE)
            .max(Comparator.naturalOrder());
    List<Message> state = new ArrayList<>();
    state.add(
        measured
            .map(last -> Message.of("progress.when.measured").with("last", last))
            .orElse(Message.of("progress.when"))
            .with("time", time));
    Settings server = step.standing().settings();
    Settings serving =
        server.only(
            name -> Setting.isCanonical(name) && !ENGINE.contains(name) && !POOL.contains(name));
    if (!step.standing().name().isEmpty()) {
      state.add(
          labelled(
              "serving",
              Stream.of(Message.of("progress.name").with("name", step.standing().name())),
              serving));
    }
    if (!server.only(ENGINE::contains).isEmpty()) {
      state.add(labelled("engine", Stream.empty(), server.only(ENGINE::contains)));
    }
    Optional<Quantity> tokens = step.standing().kvCapacity();
    if (tokens.isPresent() || !server.only(POOL::contains).isEmpty()) {
      state.add(labelled("pool", tokens.stream(), server.only(POOL::contains)));
    }
    List<Settings> workloads = Evidence.of(standing).cells().stream().map(Cell::workload).toList();
    if (!workloads.isEmpty()
        && Settings.varying(workloads).isEmpty()
        && !workloads.get(0).isEmpty()) {
      state.add(labelled("workload", Stream.empty(), workloads.get(0)));
    }
    return state;
  }

  private static Message labelled(String what, Stream<?> first, Settings settings) {
    List<Object> items = new ArrayList<>(first.toList());
    for (String name : settings.names()) {
      Message setting = Message.of("progress.setting").with("name", Setting.label(name));
      items.add(setting.with("value", settings.text(name).orElse("")));
    }
    return Message.of("progress.state." + what).with("items", items);
  }

  private static Optional<Section> bullets(String id, List<Message> items) {
    List<Block> blocks =
        new ArrayList<>(
            List.of(new Block.Bullets(items.subList(0, Math.min(items.size(), MOST_BULLETS)))));
    if (items.size() > MOST_BULLETS) {
      blocks.add(
          new Block.Details(
              Message.of("progress.more").with("count", items.size() - MOST_BULLETS),
              new Block.Bullets(items.subList(MOST_BULLETS, items.size()))));
    }
    return items.isEmpty()
        ? Optional.empty()
        : Optional.of(new Section(id, Message.of("progress.section." + id), blocks));
  }
}
