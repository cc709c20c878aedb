package dev.servelens.internal.read.worklog;

import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Line;
import java.util.List;
import java.util.regex.Pattern;

/** llama.cpp's server uses up a task's number with each token, which shows where a log goes on. */
final class TaskNumbers {
  /** Idle turns and probes of its health use up a few more. */
  private static final int SLACK = 16;

  private static final Pattern TASK =
      Pattern.compile("(?:\\[task id: |\\| task |id_task=)(\\d{1,9}+)");

  private double next = Double.NaN;

  /**
   * Takes the next piece, and tells whether its first task follows the last piece's last answer.
   */
  boolean follow(List<Line> piece, List<Start> starts) {
    List<Request> answers = starts.stream().flatMap(start -> start.requests().stream()).toList();
    int[] tasks =
        piece.stream()
            .filter(line -> !answers.isEmpty() && line.text().contains("task"))
            .flatMap(line -> TASK.matcher(line.text()).results())
            .mapToInt(found -> Integer.parseInt(found.group(1)))
            .toArray();
    boolean follows = tasks.length > 0 && tasks[0] >= next && tasks[0] <= next + SLACK;
    next =
        tasks.length == 0
            ? Double.NaN
            : tasks[tasks.length - 1] + answers.get(answers.size() - 1).outputTokens();
    return follows;
  }
}
