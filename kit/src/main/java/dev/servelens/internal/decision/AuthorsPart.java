package dev.servelens.internal.decision;

import dev.servelens.internal.diagnose.ToldLosses;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.opening.Phrases;
import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quote;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Baselines;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Pins;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Spelling;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * What the author pinned or wrote. It is shown as it is; where the runs disagree, that is said
 * beside it.
 */
final class AuthorsPart {
  private final Dataset data;
  private final Pins pins;

  AuthorsPart(Dataset data) {
    this.data = data;
    this.pins = data.wishes().pins();
  }

  List<Message> texts(Pins.Kind kind) {
    return pins.texts(kind);
  }

  /**
   * The configuration decided on. A decision that is nothing but a configuration's name chooses it.
   */
  Optional<String> chosen() {
    return pins.value(Pins.Kind.CHOOSE)
        .map(wish -> named(wish).orElse(wish.text()))
        .or(() -> pins.value(Pins.Kind.DECISION).map(Stated::text).filter(names()::contains));
  }

  Optional<Message> decision() {
    List<Message> said = new ArrayList<>();
    chosen().ifPresent(config -> said.add(Message.of("decision.chosen").with("config", config)));
    if (!chosen().equals(pins.value(Pins.Kind.DECISION).map(Stated::text))) {
      said.addAll(texts(Pins.Kind.DECISION));
    }
    return said.isEmpty()
        ? Optional.empty()
        : Optional.of(Message.of("decision.authors").with("text", Message.sentences(said)));
  }

  /** Whether the runs bear the author's choice out, with the evidence where they do not. */
  Message opinion(String config, Choice own, Choices choices, ChoiceWords words) {
    Cell best = own.favoured().orElse(null);
    if (best == null) {
      return words.recommendation(own);
    }
    if (best.config().equals(config)) {
      return Message.of("decision.agrees").with("sentence", words.recommendation(own));
    }
    Optional<Balance> against =
        choices.against(best, config, Gauge.of(own.balance().lead().measure()));
    return against
        .map(
            balance ->
                Message.of(dissent(balance, words))
                    .with("chosen", config)
                    .with("best", best.config())
                    .with("where", words.where(balance.pair()))
                    .with("figures", words.figures(balance)))
        .orElseGet(() -> words.recommendation(own));
  }

  /** The key for a choice, B, beside the cell that the runs speak for. */
  private static String dissent(Balance balance, ChoiceWords words) {
    if (words.admits(balance.pair().a()) && !words.admits(balance.pair().b())) {
      return "decision.disagrees.targets";
    }
    return balance.lines().stream().anyMatch(line -> line.verdict() == Verdict.WORSE)
        ? "decision.disagrees"
        : "decision.unconfirmed";
  }

  /** Our own sentence, after the reason why the author's choice has no figure, if it has none. */
  Message besideUnserved(Message sentence) {
    Optional<String> chosen = chosen();
    return data.configurations().stream()
        .filter(config -> chosen.equals(Optional.of(config.name())))
        .filter(
            config -> config.runs().stream().noneMatch(run -> run.status() == BenchRun.Status.OK))
        .findFirst()
        .map(
            config ->
                Message.of("decision.unserved")
                    .with("config", config.name())
                    .with(
                        "cause",
                        Setbacks.cause(config).orElse(Message.of("decision.unserved.unrun")))
                    .with("sentence", sentence))
        .orElse(sentence);
  }

  /** A pin that names no configuration is not passed over in silence. */
  List<Message> idlePins() {
    Stream<Stated> wishes =
        Stream.concat(
            data.wishes().baseline().stream(),
            Stream.of(Pins.Kind.PRODUCTION, Pins.Kind.CHOOSE, Pins.Kind.LANES)
                .flatMap(kind -> pins.of(kind).stream())
                .map(Pins.Pin::value));
    Stream<Stated> lanes =
        pins.of(Pins.Kind.LANES).stream()
            .filter(pin -> Baselines.selected(data, pin.name(), data.configurations()).isEmpty())
            .map(pin -> new Stated(pin.name(), pin.value().origin()));
    return Stream.concat(wishes.filter(wish -> named(wish).isEmpty()), lanes)
        .map(
            wish ->
                Message.of(
                        Baselines.stated(data.whole(), wish.text(), data.whole().configurations())
                                .isPresent()
                            ? "decision.idle.unselected"
                            : names().isEmpty() ? "decision.idle.empty" : "decision.idle")
                    .with("name", wish.text())
                    .with(
                        "origin",
                        wish.origin().isKnown()
                            ? Message.of("opening.scope").with("conditions", wish.origin())
                            : Phrases.NOTHING)
                    .with("nearest", Spelling.nearest(wish.text(), names())))
        .toList();
  }

  /** The candidates that the author named and that have no run. */
  List<String> notRun() {
    Stream<String> written =
        Stream.concat(
            data.facts(TimelineEntry.class).stream()
                .filter(entry -> entry.outcome() == TimelineEntry.Outcome.NOT_RUN)
                .map(TimelineEntry::title),
            data.facts(Quote.class).stream()
                .filter(quote -> quote.kind() == Quote.Kind.PLANNED)
                .map(Quote::text));
    List<String> measured =
        data.configurations().stream()
            .filter(config -> !config.runs().isEmpty())
            .map(ServerConfig::name)
            .toList();
    return Stream.concat(
            pins.of(Pins.Kind.PLANNED).stream().map(pin -> pin.value().text()), written)
        .filter(name -> !measured.contains(name))
        .distinct()
        .toList();
  }

  /** Whether the first thing that the study's own document concludes is announced as a decision. */
  boolean announcesVerdict() {
    List<Quote> all = data.facts(Quote.class);
    Optional<String> file = speaker(all);
    return ToldLosses.of(data).isEmpty()
        && all.stream()
            .filter(quote -> file.equals(Optional.of(quote.origin().file())))
            .limit(1)
            .anyMatch(quote -> quote.kind() == Quote.Kind.VERDICT);
  }

  /** A verdict counts as a result. */
  List<Message> quotes(Quote.Kind kind, int most) {
    return quotes(kind, most, 0);
  }

  /** With those before a line last. */
  List<Message> quotes(Quote.Kind kind, int most, int fromLine) {
    List<Quote> all = data.facts(Quote.class);
    Optional<String> file = speaker(all);
    return all.stream()
        .filter(
            quote ->
                quote.kind() == kind
                    || (kind == Quote.Kind.RESULT && quote.kind() == Quote.Kind.VERDICT))
        .filter(quote -> file.equals(Optional.of(quote.origin().file())))
        .sorted(Comparator.comparing(quote -> quote.origin().line() < fromLine))
        .limit(most)
        .map(
            quote ->
                Message.of("decision.quoted")
                    .with("text", quote.text())
                    .with("place", place(quote.origin())))
        .toList();
  }

  /**
   * The document that speaks for the study: the last that is a diary or announces a verdict, or
   * else the only file. Any other's conclusion may well be a side remark.
   */
  private Optional<String> speaker(List<Quote> all) {
    Map<String, Set<LocalDate>> days = new HashMap<>();
    for (TimelineEntry entry : data.facts(TimelineEntry.class)) {
      if (entry.date() != null) {
        days.computeIfAbsent(entry.origin().file(), file -> new HashSet<>()).add(entry.date());
      }
    }
    boolean alone =
        data.facts(InputFile.class).stream()
                    .filter(file -> file.format().contains(BenchRun.WORKLOG))
                    .count()
                == 1
            && data.runs().stream().allMatch(BenchRun::isWritten);
    return all.stream()
        .filter(
            quote ->
                alone
                    || quote.kind() == Quote.Kind.VERDICT
                    || days.getOrDefault(quote.origin().file(), Set.of()).size() > 1)
        .map(quote -> quote.origin().file())
        .reduce((earlier, later) -> later);
  }

  private Object place(Origin origin) {
    return data.facts(InputFile.class).size() == 1
        ? Message.of("decision.line_number").with("line", origin.line())
        : new Origin(FilenameUtils.getName(origin.file()), origin.line(), 0);
  }

  private Optional<String> named(Stated wish) {
    return Baselines.stated(data, wish.text(), data.configurations()).map(ServerConfig::name);
  }

  private List<String> names() {
    return data.configurations().stream().map(ServerConfig::name).toList();
  }
}
