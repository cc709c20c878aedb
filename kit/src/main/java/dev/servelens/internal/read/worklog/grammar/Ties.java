package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Decides which of the settings that a sentence states belong to which of its figures. */
final class Ties {

  private final Pieces in;
  private final List<Bound> figures;
  private final Map<String, List<Integer>> mentions = new LinkedHashMap<>();
  private final int[] clause;
  private final int[] segment;

  /** A figure's settings, and those that the sentence mentions and leaves open for it. */
  record Tied(Settings settings, Set<String> open) {}

  Ties(Pieces in, List<Bound> all) {
    this.in = in;
    this.figures = all.stream().filter(figure -> !figure.difference()).toList();
    this.clause = new int[in.size()];
    this.segment = new int[in.size()];
    int depth = 0;
    for (int at = 0; at < in.size(); at++) {
      depth = Math.max(0, depth + (in.is(at, Sense.OPEN) ? 1 : in.is(at, Sense.CLOSE) ? -1 : 0));
      if (at > 0) {
        clause[at] = clause[at - 1] + (depth == 0 && in.endsClause(at) ? 1 : 0);
        segment[at] = segment[at - 1] + (depth == 0 && in.is(at, Sense.BREAK) ? 1 : 0);
      }
      if (in.get(at) instanceof Mention mention) {
        mentions.computeIfAbsent(mention.name(), name -> new ArrayList<>()).add(at);
      }
    }
  }

  /** The settings to which the sentence gives just one value. */
  Tied overall() {
    Settings.Builder settings = Settings.builder();
    Set<String> open = new HashSet<>();
    mentions.forEach(
        (name, places) -> {
          Optional<Settings> first = mention(places.get(0)).settled();
          boolean agreed =
              places.stream()
                  .allMatch(
                      at ->
                          mention(at)
                              .settled()
                              .map(Settings::values)
                              .equals(first.map(Settings::values)));
          if (name.equals(Claim.CONTEXT) && !figures.isEmpty()) {
            return;
          }
          if (first.isPresent() && agreed && !isUntested(name)) {
            settings.putAll(first.get());
          } else {
            open.add(name);
          }
        });
    // The test tg128 has no prompt, and pp512 no answer, whatever test was spoken of before.
    if (namesTest(Setting.OUTPUT_LEN) && !mentions.containsKey(Setting.INPUT_LEN)) {
      open.add(Setting.INPUT_LEN);
    }
    if (namesTest(Setting.INPUT_LEN) && !mentions.containsKey(Setting.OUTPUT_LEN)) {
      open.add(Setting.OUTPUT_LEN);
    }
    return new Tied(settings.build(), open);
  }

  Tied of(Bound figure) {
    Settings.Builder settings = Settings.builder();
    Set<String> open = new HashSet<>();
    mentions.forEach(
        (name, places) -> {
          int at = place(figure, places);
          if (at >= 0
              && !belongsToRival(
                  figure,
                  at,
                  places.stream().filter(place -> segment[place] == segment[at]).count())) {
            choice(figure, mention(at)).ifPresentOrElse(settings::putAll, () -> open.add(name));
          }
        });
    // Along "at 4k" and "at 8k", a prompt's length from elsewhere holds no more.
    if (settings.has(Claim.CONTEXT)
        && mentions.getOrDefault(Claim.CONTEXT, List.of()).size() > 1
        && !mentions.containsKey(Setting.INPUT_LEN)) {
      open.add(Setting.INPUT_LEN);
    }
    return new Tied(settings.build(), open);
  }

  /** Whether it is the length of one test, where only the other was run. */
  private boolean isUntested(String name) {
    String other = name.equals(Setting.INPUT_LEN) ? Setting.OUTPUT_LEN : Setting.INPUT_LEN;
    return namesTest(name)
        && mentions.getOrDefault(other, List.of()).stream()
            .anyMatch(at -> Phases.isSoleTest(in, at - 1));
  }

  private boolean namesTest(String length) {
    return mentions.getOrDefault(length, List.of()).stream()
        .anyMatch(at -> Phases.isTest(in, at - 1));
  }

  private Mention mention(int at) {
    return (Mention) in.all().get(at);
  }

  /** "20, 53 and 79 tok/s at 1, 4 and 8 users" pairs by position. */
  private Optional<Settings> choice(Bound figure, Mention mention) {
    List<Bound> alike =
        figures.stream()
            .filter(
                other ->
                    other.metric().equals(figure.metric())
                        && Objects.equals(other.label().stat(), figure.label().stat()))
            .toList();
    return mention.choices().size() > 1 && alike.size() == mention.choices().size()
        ? Optional.of(mention.choices().get(alike.indexOf(figure)))
        : mention.settled();
  }

  /** An author puts settings either before their figures or after them; the first shows which. */
  private int place(Bound figure, List<Integer> all) {
    int at = figure.at();
    List<Integer> places = all.stream().filter(place -> segment[place] == segment[at]).toList();
    if (places.isEmpty()) {
      boolean heads = all.size() == 1 && all.get(0) < figures.get(0).at();
      boolean titles =
          heads
              && IntStream.range(all.get(0), figures.get(0).at())
                  .anyMatch(i -> in.is(i, Sense.COLON));
      return (titles || (heads && !rivalBetween(figure, all.get(0), at))) ? all.get(0) : -1;
    }
    int firstFigure =
        figures.stream()
            .mapToInt(Bound::at)
            .filter(other -> segment[other] == segment[at])
            .min()
            .orElse(at);
    int before = places.stream().filter(place -> place < at).reduce(-1, Math::max);
    int after = places.stream().filter(place -> place > at).findFirst().orElse(-1);
    boolean leading = places.get(0) < firstFigure;
    boolean beforeHere = before >= 0 && clause[before] == clause[at];
    boolean afterHere = after >= 0 && clause[after] == clause[at];
    if (after == at + 2 && in.is(at + 1, Sense.PLACE) && !in.token(at + 1).isChinese()) {
      return after;
    }
    if (leading) {
      return afterHere && !beforeHere && !figureFollows(after) ? after : before;
    }
    if (afterHere
        || (after >= 0
            && !beforeHere
            && !clauseHasFigure(after)
            && !rivalBetween(figure, at, after))) {
      return after;
    }
    return before >= 0 && (beforeHere || !rivalBetween(figure, -1, at)) ? before : -1;
  }

  private boolean figureFollows(int mention) {
    return figures.stream()
        .anyMatch(other -> other.at() > mention && clause[other.at()] == clause[mention]);
  }

  private boolean clauseHasFigure(int at) {
    return figures.stream().anyMatch(other -> clause[other.at()] == clause[at]);
  }

  private boolean rivalBetween(Bound figure, int from, int to) {
    return figures.stream()
        .anyMatch(
            other ->
                other.at() > from && other.at() < to && other.metric().equals(figure.metric()));
  }

  /** A server setting named once belongs to B in "A -> B", and to the nearer in "A vs B". */
  private boolean belongsToRival(Bound figure, int mention, long times) {
    if (times > 1
        || mention(mention).choices().size() > 1
        || Setting.partOf(mention(mention).name()) != Setting.Part.SERVER) {
      return false;
    }
    if (figure.link().kind() == Link.Kind.VERSUS && isLinked(figure)) {
      return mention < figure.at() && !in.is(mention - 1, Sense.VERSUS);
    }
    return next(figure)
        .filter(other -> other.link().kind() == Link.Kind.CHANGE || mention > other.at())
        .isPresent();
  }

  /** Whether it is compared with the like figure before it. */
  boolean isLinked(Bound figure) {
    return figure.link().compares()
        && figures.stream()
            .anyMatch(other -> other.at() == figure.link().from() && other.isLike(figure));
  }

  /** The figure that it is compared with, when that comes after it. */
  Optional<Bound> next(Bound figure) {
    return figures.stream()
        .filter(
            other ->
                other.link().compares()
                    && other.link().from() == figure.at()
                    && other.isLike(figure))
        .findFirst();
  }
}
