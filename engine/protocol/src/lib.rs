//! Messages between the controller and the agent.
