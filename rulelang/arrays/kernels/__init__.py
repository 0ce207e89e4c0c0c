"""The kernels that enter moves by actions, write observations and step a batch."""
