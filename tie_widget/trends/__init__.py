"""Which topics really have a larger or smaller share of one period's documents than of others'.

A topic that was formed from a batch is bound to be rich in it, so its own counts prove nothing. The evidence
comes from `probes`: groups of similar documents that are drawn without knowing any document's period.
`evidence` compares them with what shuffled periods give, and `findings` names the topic of each change.
"""
