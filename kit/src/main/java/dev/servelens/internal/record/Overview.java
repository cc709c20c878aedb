package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Message;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a note says was measured in and below its folder.
 *
 * @param mentions for the engine, its version, the model and the hardware, each that it names
 * @param remarks the lines that name one in a sentence, and not in a description of the machine
 * @param lines those of its own file whose runs alone it speaks of, as one author of a thread does;
 *     else empty
 */
public record Overview(
    Origin origin, Map<String, List<Settings.Entry>> mentions, Set<Integer> remarks, BitSet lines)
    implements Fact {
  /** Why a run has a value that its note only mentions somewhere. */
  public static final Message MENTIONED = Message.of("join.inferred.mentioned");

  /** The key of the processors among the mentions. */
  public static final String PROCESSOR = "processor";

  public Overview {
    remarks = Set.copyOf(remarks);
    mentions = Map.copyOf(mentions);
  }

  /** The first mention under this key as a setting, if all the others agree with it. */
  public Settings guess(String key, String setting) {
    List<Settings.Entry> named = mentions.getOrDefault(key, List.of());
    return named.stream()
        .findFirst()
        .filter(
            first ->
                named.stream()
                    .allMatch(other -> Likeness.agree(setting, other.value(), first.value())))
        .map(
            first ->
                Settings.builder().infer(setting, first.value(), MENTIONED, first.origin()).build())
        .orElse(Settings.EMPTY);
  }

  /** Whether that is a line of its own file, and of its author's. */
  public boolean covers(Origin place) {
    return place.file().equals(origin.file()) && (lines.isEmpty() || lines.get(place.line()));
  }

  public Overview ofLines(BitSet own) {
    return new Overview(origin, mentions, remarks, own);
  }
}
