"""The peer of `scripts/bench start`: smolagents answers the same one-tool question, with the same scripted model."""

import sys

from smolagents import OpenAIServerModel, ToolCallingAgent, tool


@tool
def calculate(expression: str) -> str:
    """Multiplies two whole numbers.

    Args:
        expression: Such as 2*3.
    """
    left, right = expression.split("*")
    return str(int(left) * int(right))


model = OpenAIServerModel("scripted", api_base=sys.argv[1], api_key="none")
agent = ToolCallingAgent(tools=[calculate], model=model, stream_outputs=True, verbosity_level=-1)
print(agent.run(sys.argv[2]))
