package dev.servelens.internal.diagnose;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Why jobs were lost: each root cause with its evidence, its fix and the setting behind it. */
public final class FailureReport {
  private static final int MOST_NAMED = 6;
  private static final int MOST_EXAMPLES = 3;

  private FailureReport() {}

  /** Empty when nothing failed. */
  public static Part of(Dataset data) {
    List<Cause> causes = Diagnosis.of(data);
    if (causes.isEmpty()) {
      return Part.EMPTY;
    }
    List<Block> blocks = new ArrayList<>();
    for (Cause cause : causes) {
      blocks.add(new Block.Heading(heading(cause)));
      blocks.addAll(explanation(cause));
    }
    List<Cause> costly = Diagnosis.jobs(data).isPresent() ? causes : Diagnosis.ofServers(data);
    return new Part(
        costly.isEmpty() && ToldLosses.of(data).isEmpty()
            ? List.of()
            : List.of(headline(costly, data)),
        List.of(new Section("failures", Message.of("diagnosis.title"), blocks)),
        List.of(table(causes)));
  }

  /** The same by itself, for a notebook. */
  public static Document document(Dataset data) {
    Part part = of(data);
    Message answer =
        part.sections().isEmpty()
            ? Message.of("diagnosis.none")
            : headline(Diagnosis.of(data), data);
    List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(answer)));
    part.sections().forEach(section -> blocks.addAll(section.blocks()));
    return new Document(Message.of("diagnosis.title"), blocks, List.of(), List.of(causes(data)));
  }

  /** A row per cause. */
  public static Rows causes(Dataset data) {
    return table(Diagnosis.of(data));
  }

  private static Message headline(List<Cause> causes, Dataset data) {
    return ToldLosses.of(data).map(ToldLosses::sentence).orElseGet(() -> counted(causes, data));
  }

  private static Message counted(List<Cause> causes, Dataset data) {
    OptionalInt jobs = Diagnosis.jobs(data);
    Message counts =
        Message.of(jobs.isPresent() ? "diagnosis.headline.of" : "diagnosis.headline")
            .with("failed", causes.stream().mapToInt(cause -> cause.jobs().size()).sum())
            .with("all", jobs.orElse(0))
            .with("causes", causes.stream().map(FailureReport::heading).toList());
    return causes.stream()
        .filter(cause -> !cause.separators().isEmpty())
        .findFirst()
        .map(cause -> Message.sentences(List.of(counts, separation(cause))))
        .orElse(counts);
  }

  private static Message heading(Cause cause) {
    return Message.of("diagnosis.heading")
        .with("cause", cause.label())
        .with("count", cause.jobs().size());
  }

  private static List<Block> explanation(Cause cause) {
    List<Block> blocks = new ArrayList<>();
    List<String> names =
        cause.jobs().stream().map(Job::name).filter(name -> !name.isEmpty()).distinct().toList();
    List<Message> sentences = new ArrayList<>();
    if (!names.isEmpty()) {
      sentences.add(
          Message.of(names.size() > MOST_NAMED ? "diagnosis.lost.some" : "diagnosis.lost")
              .with("names", names.stream().limit(MOST_NAMED).toList())
              .with("more", names.size() - MOST_NAMED));
    }
    if (cause.survivors() > 0) {
      sentences.add(separation(cause));
    }
    if (cause.separators().size() > 1 && !cause.together()) {
      sentences.add(
          Message.of("diagnosis.tied")
              .with(
                  "others",
                  cause.separators().stream().skip(1).map(FailureReport::lostAt).toList()));
    }
    if (!sentences.isEmpty()) {
      blocks.add(new Block.Paragraph(Message.sentences(sentences)));
    }
    Performance.grouped(cause.jobs(), job -> Optional.ofNullable(job.advice()).map(Message::key))
        .stream()
        .limit(MOST_EXAMPLES)
        .forEach(alike -> blocks.addAll(example(alike.get(0))));
    return blocks;
  }

  private static List<Block> example(Job job) {
    List<Block> blocks = new ArrayList<>();
    if (!job.evidence().isEmpty()) {
      blocks.add(new Block.Code(job.evidence()));
    }
    List<Message> parts = new ArrayList<>(Stream.ofNullable(job.advice()).toList());
    parts.add(Message.of("diagnosis.see").with("origin", job.origin()));
    blocks.add(new Block.Paragraph(Message.sentences(parts)));
    return blocks;
  }

  private static Message separation(Cause cause) {
    Message message;
    if (cause.separators().isEmpty()) {
      message = Message.of("diagnosis.no_separator").with("survivors", cause.survivors());
    } else if (cause.together()) {
      message =
          Message.of("diagnosis.separator.pair")
              .with("first", lostAt(cause.separators().get(0)))
              .with("second", lostAt(cause.separators().get(1)))
              .with("survivors", cause.survivors());
    } else {
      Separator first = cause.separators().get(0);
      message =
          Message.of(cause.jobs().size() == 1 ? "diagnosis.separator.one" : "diagnosis.separator")
              .with("lost", lostAt(first))
              .with("survived", span(first.survived()))
              .with("survivors", first.judged());
    }
    return message.with("cause", cause.label()).with("count", cause.jobs().size());
  }

  private static Message lostAt(Separator separator) {
    return Message.of("diagnosis.at")
        .with("name", separator.name())
        .with("values", span(separator.lost()));
  }

  private static Message span(List<Object> values) {
    List<String> texts = values.stream().map(Values::text).toList();
    return values.size() > 2 && values.get(0) instanceof Number
        ? Message.of("diagnosis.range")
            .with("low", texts.get(0))
            .with("high", texts.get(texts.size() - 1))
        : Message.list(texts);
  }

  private static Rows table(List<Cause> causes) {
    return Rows.of("causes", Message.of("diagnosis.table"), causes)
        .add(Column.text("cause", "diagnosis.cause"), Cause::code)
        .add(Column.integer("jobs", "diagnosis.jobs"), cause -> cause.jobs().size())
        .add(
            Column.integer("survivors", "diagnosis.survivors"),
            cause -> cause.survivors() > 0 ? Integer.valueOf(cause.survivors()) : null)
        .add(
            Column.text("setting", "diagnosis.setting"),
            cause -> cause.separators().stream().map(Separator::name).toList())
        .add(Column.text("lost_at", "diagnosis.lost_at"), cause -> values(cause, Separator::lost))
        .add(
            Column.text("survived_at", "diagnosis.survived_at"),
            cause -> values(cause, Separator::survived))
        .add(
            Column.text("names", "diagnosis.names").asDetail(),
            cause -> cause.jobs().stream().map(Job::name).toList())
        .add(Column.text("advice", "table.advice"), cause -> cause.jobs().get(0).advice())
        .addOrigin(cause -> cause.jobs().get(0).origin())
        .build();
  }

  /** For each separating setting, its values as {@code --where} takes them. */
  private static List<String> values(Cause cause, Function<Separator, List<Object>> side) {
    return cause.separators().stream()
        .map(
            separator ->
                side.apply(separator).stream().map(Values::text).collect(Collectors.joining("|")))
        .toList();
  }
}
