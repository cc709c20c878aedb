package dev.servelens.internal.progress;

import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Quote;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.stored.StoredUpdate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a study holds that no earlier update had. */
final class News {
  private final Dataset data;
  private final Set<String> seen = new HashSet<>();
  private final Set<String> said = new HashSet<>();
  private final Set<String> pending;
  private final boolean knowsWords;
  private final Set<Fact> reread;

  /** As the study is read now, then as it would be in each time zone of the earlier updates. */
  private final List<Fingerprints> readings = new ArrayList<>();

  News(Dataset data, List<StoredUpdate> history) {
    this.data = data;
    history.forEach(update -> seen.addAll(update.seen()));
    history.forEach(update -> update.said().ifPresent(said::addAll));
    Optional<StoredUpdate> last = history.stream().reduce((earlier, later) -> later);
    this.pending = Set.copyOf(last.map(StoredUpdate::pending).orElse(List.of()));
    this.knowsWords = last.map(update -> update.said().isPresent()).orElse(true);
    LocalClock now = LocalClock.of(data.wishes());
    readings.add(new Fingerprints(data.facts(), Moment::millis));
    history.stream()
        .map(update -> LocalClock.of(update.wishes()))
        .distinct()
        .filter(then -> !then.equals(now))
        .forEach(
            then -> readings.add(new Fingerprints(data.facts(), time -> now.readAs(then, time))));
    this.reread =
        knowsWords
            ? Set.of()
            : Rereadings.among(
                data.facts().stream().filter(fact -> !print(fact).isEmpty()).toList(),
                this::print,
                history);
  }

  /** The fingerprint by which an earlier update knows a record, or else its own. */
  String print(Fact fact) {
    return readings.stream()
        .map(prints -> prints.of(fact))
        .filter(seen::contains)
        .findFirst()
        .orElse(readings.get(0).of(fact));
  }

  /** Of a run, a start or a worklog entry. */
  boolean isNew(Fact fact) {
    String print = print(fact);
    return !print.isEmpty()
        && !seen.contains(print)
        && !(fact instanceof TimelineEntry && reread.contains(fact));
  }

  /** Whether the last update left it to be judged with further repeats. */
  boolean isPending(BenchRun run) {
    return pending.contains(print(run));
  }

  boolean isEmpty() {
    return Stream.<Fact>concat(data.runs().stream(), data.starts().stream()).noneMatch(this::isNew)
        && entries().isEmpty()
        && quotes().isEmpty();
  }

  /** The fingerprints of the new records. */
  List<String> prints() {
    return data.facts().stream().filter(this::isNew).map(this::print).toList();
  }

  /** The fingerprints of the worklog's words that no update has stored. */
  List<String> wordPrints() {
    Stream<String> ofEntries =
        data.facts(TimelineEntry.class).stream()
            .flatMap(
                entry ->
                    Stream.of(
                            List.of("", entry.verdict()),
                            entry.findings(),
                            entry.tried(),
                            entry.nextSteps())
                        .flatMap(List::stream)
                        .map(words -> Fingerprints.ofWords(heading(entry), words)));
    return Stream.concat(ofEntries, data.facts(Quote.class).stream().map(this::wordPrint))
        .filter(print -> !said.contains(print))
        .distinct()
        .toList();
  }

  /** The entries that are new or have grown, each with its new words alone. */
  List<TimelineEntry> entries() {
    List<TimelineEntry> entries = new ArrayList<>();
    for (TimelineEntry entry : data.facts(TimelineEntry.class)) {
      boolean judged = isUnsaid(entry, entry.verdict());
      TimelineEntry rest =
          new TimelineEntry(
              entry.origin(),
              entry.lastLine(),
              entry.date(),
              entry.title(),
              entry.settings(),
              judged ? entry.outcome() : null,
              judged ? entry.verdict() : "",
              judged ? entry.failures() : List.of(),
              unsaid(entry, entry.findings()),
              unsaid(entry, entry.tried()),
              unsaid(entry, entry.nextSteps()));
      boolean grown =
          Stream.of(rest.findings(), rest.tried(), rest.nextSteps())
              .anyMatch(words -> !words.isEmpty());
      if (isNew(entry) && (judged || grown)) {
        entries.add(rest);
      }
    }
    return entries;
  }

  /** Whether no update has told of an entry under this heading. */
  boolean isUntold(TimelineEntry entry) {
    return isUnsaid(entry, "");
  }

  /** After an update that knew only whole entries, a quote is as new as the entry around it. */
  List<Quote> quotes() {
    return data.facts(Quote.class).stream()
        .filter(
            quote ->
                knowsWords
                    ? !said.contains(wordPrint(quote))
                    : around(quote).filter(this::isNew).isPresent())
        .toList();
  }

  private List<String> unsaid(TimelineEntry entry, List<String> all) {
    return all.stream().filter(words -> isUnsaid(entry, words)).toList();
  }

  private boolean isUnsaid(TimelineEntry entry, String words) {
    return !said.contains(Fingerprints.ofWords(heading(entry), words));
  }

  private String wordPrint(Quote quote) {
    return Fingerprints.ofWords(around(quote).map(News::heading).orElse(""), quote.text());
  }

  private Optional<TimelineEntry> around(Quote quote) {
    return data.facts(TimelineEntry.class).stream()
        .filter(entry -> entry.covers(quote.origin()))
        .findFirst();
  }

  private static String heading(TimelineEntry entry) {
    return entry.date() + " " + entry.title();
  }
}
