package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.log.Prompts;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Stat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A report's title that says that the server hangs or crashes. */
record Complaint(Line title) {
  private static final int LONGEST_QUOTED = 200;
  private static final Pattern TROUBLE =
      Pattern.compile(
          "(?i)(?<![a-z])(?:hang(?:s|ing|ed)?|hung|stucks?|freez(?:es?|ing)|frozen?|deadlock\\w*+|crash\\w*+|segfault\\w*+"
              + "|unresponsive|(?:infinite|endless) loop|stop(?:s|ped) responding)(?![a-z])|卡住|卡死|崩溃|死锁|挂掉|无响应");

  /** A pull request names the trouble that it ends. */
  private static final Pattern CURE =
      Pattern.compile(
          "(?i)\\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|avoid|prevent|(?:re)?solved?)\\b|\\b(?:no|without|never)(?: more| longer)? (?:hang|crash|freez|deadlock)|修复|解决|避免");

  /** The complaint in the first heading of these lines. */
  static Optional<Complaint> in(List<Line> opening) {
    return opening.stream()
        .filter(line -> line.text().startsWith("#"))
        .findFirst()
        .filter(line -> TROUBLE.matcher(line.text()).find() && !CURE.matcher(line.text()).find())
        .map(Complaint::new);
  }

  /** For a report that has results and no log. */
  Doubt alone(Origin file) {
    Message quoted = Message.of("validity.quoted").with("line", words());
    return Doubt.of(
            "failure_not_shown",
            Doubt.Severity.WARNING,
            Message.of("validity.failure_not_shown.no_log").with("quoted", quoted))
        .advising(Message.of("validity.failure_not_shown.advice"))
        .at(file.atLine(title.number()));
  }

  Start against(Start start) {
    Figure said =
        Figure.of(Start.UNSEEN_FAILURES, Stat.VALUE, 1, start.origin().atLine(title.number()))
            .asDerived()
            .definedAs(words());
    return start.withFigures(Stream.concat(start.figures().stream(), Stream.of(said)).toList());
  }

  private String words() {
    String words = Secrets.mask(Prompts.without(StringUtils.stripStart(title.text(), "# ")));
    return StringUtils.abbreviate(words, "…", LONGEST_QUOTED);
  }
}
