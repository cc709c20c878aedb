package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A run whose figure does not count.
 *
 * @param code that of the finding that spoils it, or one of the constants here
 */
public record SetAside(BenchRun run, String code) {
  public static final String PARTLY_FAILED = "partly_failed";
  public static final String NOT_ABOVE_ZERO = "not_above_zero";
  static final String LOWER_SOURCE = "lower_source";

  private static final Set<String> WITH_WORDS =
      Set.of(PARTLY_FAILED, NOT_ABOVE_ZERO, LOWER_SOURCE, ColdStarts.FIRST_REPEAT);
  private static final int MOST_NAMED = 4;

  /** The run and the reason, for a table's cell. */
  public Message label() {
    return Message.of("evidence.aside.item").with("run", run.id()).with("reason", reason());
  }

  /** A sentence for each reason, which names the runs. */
  public static List<Message> sentences(Stream<SetAside> all) {
    List<Message> sentences = new ArrayList<>();
    for (List<SetAside> alike : Performance.grouped(all.toList(), SetAside::code)) {
      List<String> ids =
          alike.stream().map(each -> each.run.origin().toString()).distinct().toList();
      sentences.add(
          Message.of(ids.size() > MOST_NAMED ? "evidence.aside.many" : "evidence.aside")
              .with("reason", alike.get(0).reason())
              .with("runs", ids.stream().limit(MOST_NAMED).toList())
              .with("more", ids.size() - MOST_NAMED));
    }
    return sentences;
  }

  private Message reason() {
    return WITH_WORDS.contains(code)
        ? Message.of("evidence.aside." + code)
        : Message.of("evidence.aside.finding").with("code", code);
  }
}
