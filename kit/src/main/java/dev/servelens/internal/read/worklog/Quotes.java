package dev.servelens.internal.read.worklog;

import java.util.stream.Collectors;
import java.util.ArrayList;
import dev.servelens.internal.read.worklog.grammar.Claim;
import java.util.Comparator;
import java.util.function.Function;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import dev.servelens.internal.record.Origin;
import java.util.regex.Pattern;
import dev.servelens.internal.record.Quote;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.vocabulary.Sense;
import java.util.Set;
import java.util.stream.Stream;
import dev.servelens.internal.read.worklog.grammar.Stretch;
import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
/** Picks the author's result, reservations and next steps, and marks the runs called baselines. */
final class Quotes {
  private static final int MOST = 3;
  private static final int SHORTEST = 12;
private static final int LONGEST_SUMMARY = 400;

  /** A summary stands within so many paragraphs of the top. */
  private static final int OPENING_PARAGRAPHS = 4;

  private static final Pattern CAVEAT =
      Pattern.compile(
          "(?i)\\b(?:(?:not|never|n't|neither\\b.{0,40}?|nothing|none) (?:ha(?:s|ve) )?(?:yet )?(?:been )?"
              + "(?:exercised|verified|validated|confirmed|reproduced|re-?tested|tested (?:on|in|under))"
              + "|unverified|unconfirmed|is noisy|are noisy|not representative|only one run|single run)\\b"
              + "|^\\P{L}*+(?:caveats?|risks?|limitations?|regressed(?: in \\w++)?|regressions?|风险|局限) ?:"
              + "|尚未.{0,20}?(?:验证|复测)|未经验证|只测了一次|波动[较很]大");
  private static final Pattern NEXT =
      Pattern.compile("(?i)\\bnext(?: \\w++)?? (?:step|action|window|experiment|direction|shift|round)s?\\b|^\\P{L}*+next ?:|下一[步轮]|^\\P{L}*+后续");
  private static final Pattern REMEDY =
      Pattern.compile(
          "(?i)\\bthis (?:pr|patch|change|commit) (?:restore|revert|drop|lower|raise|halve|set|switch)\\w*+"
              + "|(?<![a-z])(?:drop|lower|raise|halve|cut)s [^.。]{0,60}? to \\d|^\\P{L}*+(?:fix|remedy|修复|解决办法) ?:");
  private static final Pattern BASELINE =
      Pattern.compile("(?i)\\P{L}{0,8}+(?:current |previous |当前)?+(?:baselines?\\b|production\\b|基线|现网|生产环境)");

  private static final Pattern COMPARED = Pattern.compile("(?i)\\b(?:vs|versus|against|compar\\w++)\\b|对比|比较");

/** Text that was copied from a page loses the space after a full stop. */
  private static final Pattern GLUED = Pattern.compile("(?<=[\\p{Ll})]\\.)(?=[\\p{Lu}\\p{IsHan}]|\\d{5})");

  private final WorklogText page;
  private final List<Statement> all;
  private final List<Statement> prose;
  private final Announcements announced;
  private final boolean diary;
private final boolean announcesVerdicts;
private final Set<WorklogSection> measured;

  /** In a diary the later word stands, and elsewhere the earlier. */
  Quotes(WorklogText page, List<Statement> statements, Announcements announced, boolean diary) {
    this.page = page;
    this.all = statements;
    this.announced = announced;
    this.diary = diary;
    this.announcesVerdicts = statements.stream().anyMatch(one -> announced.force(one) == Announcements.Force.DECISION);
    this.measured = statements.stream().filter(one -> one.parsed().hasResults()).map(Statement::section).collect(Collectors.toSet());
    this.prose =
        statements.stream()
            .filter(one -> one.form() == Statement.Form.SENTENCE || one.form() == Statement.Form.ITEM)
            .filter(one -> !one.section().isIllustration() && plain(one).length() >= SHORTEST)
            .toList();
  }

  /** A document that tells of no result and no failure has none of these. */
  List<Quote> of(boolean jobsLost) {
    if (!jobsLost && all.stream().noneMatch(one -> one.parsed().hasResults() || one.tellsOfFailure())) {
      return List.of();
    }
    Stream<Quote> remedies = jobsLost ? matching(Quote.Kind.RESULT, REMEDY, prose) : Stream.empty();
    return Stream.of(
            Stream.concat(results(), remedies).limit(MOST),
            matching(Quote.Kind.CAVEAT, CAVEAT, recent()).limit(MOST),
            steps().limit(MOST),
            baselines(),
            planned())
        .flatMap(Function.identity())
        .distinct()
        .toList();
  }

  /** The opening summary, then the best of each kind in a diary, or of each section elsewhere. */
  private Stream<Quote> results() {
    List<Statement> candidates = weightiestFirst(prose.stream().filter(one -> weight(one) > 0).toList());
    Set<Object> told = new HashSet<>();
    Optional<List<Statement>> summary = summary();
    summary.ifPresent(sentences -> told.add(sentences.get(0).section()));
    return Stream.concat(
        summary.map(sentences -> quote(Quote.Kind.RESULT, new Stretch(start(sentences.get(0)), sentences.get(sentences.size() - 1).parsed().span().end()))).stream(),
        candidates.stream()
            .sorted(Comparator.comparingInt(one -> -weight(one)))
            .filter(one -> told.add(diary ? weight(one) : one.section()))
            .map(one -> quote(announced.force(one) == Announcements.Force.DECISION ? Quote.Kind.VERDICT : Quote.Kind.RESULT, one.parsed().span())));
  }

  /** In a diary the last section comes first, each in its own order. */
  private List<Statement> weightiestFirst(List<Statement> some) {
    return some.stream().sorted(Comparator.comparingInt(one -> diary ? -one.section().origin.line() : 0)).toList();
  }

  /** What a diary doubted before its last two entries it has usually settled since. */
  private List<Statement> recent() {
    int from = all.stream().filter(one -> diary && one.form() == Statement.Form.HEADING && Entries.isDated(one.section()))
        .map(Quotes::start).sorted(Comparator.reverseOrder()).skip(1).findFirst().orElse(0);
    return weightiestFirst(prose.stream().filter(one -> start(one) >= from).toList());
  }

  /** A paragraph at the top that has both figures and a verdict. */
  private Optional<List<Statement>> summary() {
    Map<Integer, List<Statement>> paragraphs = new LinkedHashMap<>();
    for (Statement one : all) {
      if (diary || (one.form() != Statement.Form.SENTENCE && one.form() != Statement.Form.HEADING)) {
        break;
      }
      if (one.form() == Statement.Form.SENTENCE) {
        paragraphs.computeIfAbsent(one.group(), group -> new ArrayList<>()).add(one);
      }
    }
    return paragraphs.values().stream()
        .limit(OPENING_PARAGRAPHS)
        .filter(sentences -> sentences.stream().mapToInt(one -> plain(one).length()).sum() <= LONGEST_SUMMARY)
        .filter(sentences -> sentences.stream().anyMatch(one -> one.parsed().hasResults()))
        .filter(sentences -> sentences.stream().anyMatch(one -> decides(one) || one.parsed().has(Sense.FAILED)))
        .findFirst();
  }

  private int weight(Statement one) {
    Announcements.Force force = announced.force(one);
    if (one.theme().isUnmeasured() || plain(one).endsWith(":") || NEXT.matcher(plain(one)).lookingAt()) {
      return 0;
    }
    boolean judges = force != Announcements.Force.NONE && one.parsed().claims().stream().anyMatch(claim -> claim.role() == Role.TARGET) && StatedLimits.namesGoal(plain(one));
    if (force == Announcements.Force.DECISION) {
      return 5;
    }
    if (judges) {
      return 4;
    }
    if (force == Announcements.Force.CONCLUSION) {
      return 3;
    }
    return decides(one) && (diary || isOfExperiment(one)) ? 2 : diary && force == Announcements.Force.REMARK && one.theme() == Theme.FINDINGS ? 1 : 0;
  }

  /** Whether it closes a section that has results, in a document that announces some verdict. */
  private boolean isOfExperiment(Statement one) {
    return announcesVerdicts && measured.contains(one.section());
  }

  private static boolean decides(Statement one) {
    return Announcements.cue(one).filter(cue -> cue == TimelineEntry.Outcome.KEPT || cue == TimelineEntry.Outcome.DROPPED).isPresent();
  }

  /** Those of the last section that has any. A plan that stands before every result has been carried out. */
  private Stream<Quote> steps() {
    int firstResult = all.stream().filter(one -> one.parsed().hasResults() && one.theme() != Theme.NOTES).mapToInt(Quotes::start).findFirst().orElse(0);
    List<Statement> steps =
        prose.stream().filter(one -> !plain(one).endsWith(":")) .filter(one -> (one.theme() == Theme.NEXT && start(one) > firstResult) || NEXT.matcher(plain(one)).find())
            .toList();
    return steps.stream()
        .filter(one -> one.section() == steps.get(steps.size() - 1).section())
        .map(one -> quote(Quote.Kind.NEXT, one.parsed().span()));
  }

  /** The lines of results that their own name, their heading or their table's caption calls baselines. */
  private Stream<Quote> baselines() {
    List<Quote> marked = new ArrayList<>();
    boolean captioned = false;
    for (Statement one : all) {
      if (one.form() != Statement.Form.ROW && !one.parsed().hasResults()) {
        captioned = BASELINE.matcher(plain(one)).lookingAt() && (one.form() == Statement.Form.HEADING || plain(one).replace("*", "").endsWith(":"));
      }
      if (captioned && !diary && !COMPARED.matcher(one.section().title).find()) {
        one.parsed().claims().stream().filter(Claim::isMeasured).map(claim -> claim.figure().origin())
            .forEach(origin -> marked.add(new Quote(origin.atLine(origin.line()), Quote.Kind.BASELINE, one.name())));
      }
    }
    return marked.stream();
  }

  

  /** The rows and list items that name a candidate, and say that it was not run. */
  private Stream<Quote> planned() {
    return all.stream()
        .filter(one -> one.form() == Statement.Form.ROW || one.form() == Statement.Form.ITEM)
        .filter(one -> !one.parsed().hasResults() && !one.parsed().name().isEmpty() && one.parsed().theme() == Theme.NONE)
        .filter(one -> Announcements.cue(one).equals(Optional.of(TimelineEntry.Outcome.NOT_RUN)) && announced.verdict(one).isEmpty())
        .map(one -> new Quote(page.origin(start(one)), Quote.Kind.PLANNED, one.parsed().name()));
  }

  /** Of a bilingual text, only those in the language of the first. */
  private Stream<Quote> matching(Quote.Kind kind, Pattern cue, List<Statement> among) {
    List<Quote> found = new ArrayList<>();
    for (Statement one : among) {
      int from = start(one);
      for (String piece : GLUED.split(plain(one))) {
        if (!one.theme().isUnmeasured() && !piece.endsWith(":") && cue.matcher(piece).find()) {
          found.add(quote(kind, new Stretch(from, from + piece.length())));
        }
        from += piece.length();
      }
    }
    return found.stream().filter(quote -> isChinese(quote) == isChinese(found.get(0)));
  }

  private static boolean isChinese(Quote quote) {
    return quote.text().codePoints().anyMatch(Character::isIdeographic);
  }

  private Quote quote(Quote.Kind kind, Stretch span) {
    Origin origin = page.origin(span.start());
    return new Quote(origin.atLine(origin.line()), kind, page.quote(span));
  }

  private String plain(Statement one) {
    return page.plain(one.parsed().span());
  }

  private static int start(Statement one) {
    return one.parsed().span().start();
  }
}
