package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Sense;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one sentence, heading, command or table row says.
 *
 * @param settings those to which it gives just one value
 * @param open those that it mentions with several values, or with a limit
 * @param cues the values of its verdict, failure and scope words; negated and supposed ones are
 *     left out
 * @param files the files that it names
 * @param name what it calls the run: the words before its colon, or a row's first cells
 * @param theme what its opening words announce
 * @param frame what it says about the numbers under it, as a lead-in
 * @param unknownWords how much else it says
 * @param run the run that a table's row is, without the settings of the text around it
 */
public record Parsed(
    Stretch span,
    List<Claim> claims,
    Settings settings,
    Set<String> open,
    Map<Sense, String> cues,
    List<String> files,
    String name,
    Theme theme,
    Frame frame,
    int unknownWords,
    @Nullable BenchRun run) {
  /** This cell as a row of its own, with the name and the settings of its heads. */
  public Parsed inTable(Stretch line, String heads, Settings stated) {
    List<Claim> placed =
        claims.stream().map(claim -> claim.placed(stated, Set.of(), false)).toList();
    return new Parsed(
        line, placed, stated, open, cues, files, heads, Theme.NONE, Frame.NONE, 0, null);
  }

  public boolean has(Sense cue) {
    return cues.containsKey(cue);
  }

  public String cue(Sense cue) {
    return cues.getOrDefault(cue, "");
  }

  public boolean hasResults() {
    return claims.stream().anyMatch(Claim::isMeasured);
  }
}
