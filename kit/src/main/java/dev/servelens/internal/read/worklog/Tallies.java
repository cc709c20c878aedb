package dev.servelens.internal.read.worklog;

import java.util.ArrayList;
import dev.servelens.internal.vocabulary.Coded;
import java.util.stream.Collectors;
import java.util.Comparator;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.read.worklog.grammar.Frame;
import dev.servelens.internal.read.worklog.grammar.Grammar;
import java.util.stream.IntStream;
import java.util.List;
import dev.servelens.internal.record.LostJobs;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.Objects;
import java.util.Optional;
import dev.servelens.internal.record.Origin;
import java.util.regex.Pattern;
import dev.servelens.internal.vocabulary.Sense;
import java.util.Set;
import java.util.stream.Stream;
import dev.servelens.internal.read.worklog.grammar.Stretch;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
/** Reads "7 of 20 jobs failed", and the causes that are listed after it. */
final class Tallies {
  private static final String JOBS = "(?:\\w++ )??(?:jobs|runs|points|configs|configurations|benchmarks|cells|tasks)";
  private static final Pattern TALLY =
      Pattern.compile(
          "(?i)(?<![\\w.])(?<failed>\\d{1,4})(?: of | out of | ?/ ?)(?:the )?(?<all>\\d{1,5}) " + JOBS + " (?:failed|were lost|did not (?:finish|complete))"
              + "|(?<![\\d.])(?<of>\\d{1,5}) ?个 ?(?:job|run|任务|作业|测试点|点|配置) ?[中里],? ?有? ?(?<lost>\\d{1,4}) ?个失败");
  private static final Pattern BETWEEN = Pattern.compile("(?<!\\d)\\.|\\.(?!\\d)|[;。]");
  private static final Pattern COUNT =
      Pattern.compile("^[\\s*|(]{0,6}+(?:and |[和及])?(?<first>\\d{1,4})(?: ?[x×个]| (?!gi?b|ms))|(?<![\\w.])(?<counted>\\d{1,4}) ?(?:个|" + JOBS + "\\b|jobs?\\b)|[(|] ?(?<apart>\\d{1,4}) ?[)|]");
  private static final Pattern POINT = Pattern.compile("(?<![a-zA-Z\\d])c\\d{1,4}(?!\\d)");
  private static final Pattern SINGLE = Pattern.compile("(?i)\\b(?:its|one|a single)\\b|其 ?\\d|一个");
  private static final Pattern NUMBER = Pattern.compile("(?<=[:= ])\\d{3,9}(?![\\d.]\\d)");
  private static final Map<String, Pattern> OWN_CAUSES =
      Map.of(
          LostJobs.SAMPLE_GAP, Pattern.compile("(?i)(?:sampl\\w*?|telemetry|power)[ _-]gap|gaps? in (?:the )?(?:power|sampl|telemetry)|采样(?:间隙|缺口|中断)"),
          LostJobs.ABORTED, Pattern.compile("(?i)abort|cancel+ed|中止|取消"));
  private static final int MOST_GROUPS = 6;
  private static final int LONGEST_LIST = 900;

  private final WorklogText page;
  private final List<Statement> statements;
  private final Grammar grammar;

  Tallies(WorklogText page, List<Statement> statements, Grammar grammar) {
    this.page = page;
    this.statements = statements;
    this.grammar = grammar;
  }

  /** The first count that has causes. A bilingual text gives it twice. */
  Optional<LostJobs> first() {
    for (int at = 0; at < statements.size(); at++) {
      Statement one = statements.get(at);
      Matcher tally = TALLY.matcher(page.plain(one.parsed().span()));
      if (!one.theme().isUnmeasured() && !one.section().isIllustration() && tally.find()) {
        int failed = Integer.parseInt(Objects.requireNonNullElse(tally.group("failed"), tally.group("lost")));
        int all = Integer.parseInt(Objects.requireNonNullElse(tally.group("all"), tally.group("of")));
        List<LostJobs.Group> groups = groups(pieces(at, one.parsed().span().start() + tally.end()), failed);
        if (0 < failed && failed <= all && !groups.isEmpty()) {
          return Optional.of(new LostJobs(place(one.parsed().span().start() + tally.start()), failed, all, groups));
        }
      }
    }
    return Optional.empty();
  }

  /** The list or table that follows or, where it has run together, the clauses after the colon. */
  private List<Stretch> pieces(int at, int from) {
    Stretch line = page.line(page.origin(from).line());
    String rest = page.plain(new Stretch(from, Math.min(line.end(), from + LONGEST_LIST)));
    int colon = rest.indexOf(':');
    if (colon < 0 || rest.substring(colon + 1).chars().noneMatch(Character::isLetter)) {
      return statements.stream()
          .skip(at + 1L)
          .dropWhile(one -> one.parsed().span().start() < line.end())
          .takeWhile(one -> one.form() == Statement.Form.ITEM || one.form() == Statement.Form.ROW)
          .map(one -> page.line(page.origin(one.parsed().span().start()).line()))
          .distinct()
          .map(item -> page.trim(item.start() + (page.plain(item).matches("\\s*+(?:[-*+]|\\d\\.) .*") ? page.plain(item).indexOf(' ', page.plain(item).length() - page.plain(item).stripLeading().length()) : 0), item.end()))
          .toList();
    }
    List<Stretch> clauses = split(new Stretch(from + colon + 1, from + rest.length()), BETWEEN);
    List<Stretch> counted = clauses.isEmpty() ? clauses : split(clauses.get(0), Pattern.compile(",| (?=and \\d)"));
    return counted.size() > 1 && counted.stream().allMatch(piece -> COUNT.matcher(page.plain(piece)).find()) ? counted : clauses;
  }

  private List<Stretch> split(Stretch text, Pattern between) {
    List<Stretch> pieces = new ArrayList<>();
    int from = text.start();
    Matcher cut = between.matcher(page.plain(text));
    while (from < text.end()) {
      boolean more = cut.find();
      pieces.add(page.trim(from, more ? text.start() + cut.start() : text.end()));
      from = more ? text.start() + cut.end() : text.end();
    }
    return pieces.stream().filter(piece -> piece.length() > 0).toList();
  }

  /** The list ends where a piece names no new cause. One group without a count has what is left. */
  private List<LostJobs.Group> groups(List<Stretch> pieces, int failed) {
    List<LostJobs.Group> groups = new ArrayList<>();
    for (Stretch piece : pieces) {
      int count = count(page.plain(piece));
      Optional<String> cause = cause(piece).or(() -> causeElsewhere(piece));
      boolean repeats = groups.stream().anyMatch(group -> cause.equals(Optional.of(group.cause())));
      if (groups.size() == MOST_GROUPS || total(groups) >= failed || (count == 0 && (cause.isEmpty() || repeats))) {
        break;
      }
      groups.add(new LostJobs.Group(place(piece.start()), cause.orElse(Failure.Kind.OTHER.code()), count, false, page.quote(piece)));
    }
    int left = failed - total(groups);
    if (left < 0) {
      return List.of();
    }
    boolean oneOpen = groups.stream().filter(group -> group.count() == 0).count() == 1 && left > 0;
    return groups.stream()
        .map(group -> oneOpen && group.count() == 0 ? new LostJobs.Group(group.origin(), group.cause(), left, true, group.text()) : group)
        .toList();
  }

  private static int total(List<LostJobs.Group> groups) {
    return groups.stream().mapToInt(LostJobs.Group::count).sum();
  }

  /** As stated, else the points that it lists, else one if it speaks in the singular. */
  private static int count(String text) {
    Matcher stated = COUNT.matcher(text);
    if (stated.find()) {
      return Stream.of("first", "counted", "apart").map(stated::group).filter(Objects::nonNull).mapToInt(Integer::parseInt).findFirst().orElse(0);
    }
    int points = (int) POINT.matcher(text).results().count();
    return points > 0 ? points : SINGLE.matcher(text).find() ? 1 : 0;
  }

  private Optional<String> cause(Stretch piece) {
    String text = page.plain(piece);
    return Stream.of(LostJobs.SAMPLE_GAP, LostJobs.ABORTED)
        .filter(code -> Objects.requireNonNull(OWN_CAUSES.get(code)).matcher(text).find())
        .findFirst()
        .filter(code -> !code.equals(LostJobs.ABORTED) || ofServer(piece).isEmpty())
        .or(() -> ofServer(piece).map(Failure.Kind::code));
  }

  private Optional<Failure.Kind> ofServer(Stretch piece) {
    return Coded.parse(Failure.Kind.class, grammar.sentence(piece, Frame.NONE).cue(Sense.CAUSE));
  }

  /**
   * A group that only names a setting's value has the cause that the paragraphs on that value give.
   * A dead engine is the last resort, being what every other cause ends in.
   */
  private Optional<String> causeElsewhere(Stretch piece) {
    Matcher number = NUMBER.matcher(page.plain(piece));
    if (!number.find()) {
      return Optional.empty();
    }
    Pattern value = Pattern.compile("(?<![\\w.])" + number.group() + "(?!\\d)");
    int own = page.origin(piece.start()).line();
    Set<Integer> lines =
        IntStream.rangeClosed(1, page.lines()).filter(line -> line != own && value.matcher(page.plain(page.line(line))).find()).boxed().collect(Collectors.toSet());
    return statements.stream()
        .filter(one -> lines.contains(page.origin(one.parsed().span().start()).line()))
        .flatMap(one -> Coded.parse(Failure.Kind.class, one.parsed().cue(Sense.CAUSE)).stream())
        .min(Comparator.naturalOrder())
        .map(Failure.Kind::code);
  }

  private Origin place(int offset) {
    Origin origin = page.origin(offset);
    return origin.atLine(origin.line());
  }
}
