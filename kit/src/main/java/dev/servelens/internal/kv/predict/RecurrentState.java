package dev.servelens.internal.kv.predict;

/**
 * The state that one recurrent layer keeps for one request, in elements.
 *
 * @param channels the convolution's channels that ranks divide among themselves
 * @param groups Mamba 2's groups, which are copied when there are more ranks than groups
 * @param chunk the kernel's chunk of tokens if the state can be cached at every block, else 0
 */
public record RecurrentState(
    long channels, long groups, long channelsPerGroup, long kernel, long matrix, long chunk) {
  /** Bytes on one of {@code ranks}; each draft token lengthens the convolution's window. */
  public long bytes(long ranks, long draftTokens, long convolutionBytes, long matrixBytes) {
    long groupsHeld = groups % ranks == 0 ? groups : ranks;
    long width = (channels + groupsHeld * channelsPerGroup) / ranks;
    return width * (kernel - 1 + draftTokens) * convolutionBytes + matrix / ranks * matrixBytes;
  }
}
