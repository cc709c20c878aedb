package dev.servelens.internal.record;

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
  /** The key of the processors among the mentions. */
  public static final String PROCESSOR = "processor";

  public Overview {
    remarks = Set.copyOf(remarks);
    mentions = Map.copyOf(mentions);
  }

  /** Whether that is a line of its own file, and of its author's. */
  public boolean covers(Origin place) {
    return place.file().equals(origin.file()) && (lines.isEmpty() || lines.get(place.line()));
  }

  public Overview ofLines(BitSet own) {
    return new Overview(origin, mentions, remarks, own);
  }
}
